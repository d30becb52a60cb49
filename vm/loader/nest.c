#include "vm/loader/nest.h"

#include "vm/core/exception.h"
#include "vm/loader/access.h"
#include "vm/loader/module_describe.h"
#include "vm/loader/resolve.h"
#include "vm/memory/throwable_text.h"

/* The constant that names the host, or 0. A hidden class's claim is ignored. */
static uint16_t claimed_host(const Class *klass) {
    Bytes attribute = class_attribute(klass, "NestHost");
    return attribute.data && !klass->hidden ? read_u2(attribute.data) : 0;
}

/* NULL if the host accepts the member. */
static const char *objection(const Class *host, const Class *member) {
    if (class_is_array(host)) return "host is not an instance class";
    if (!access_same_package(host, member)) return "types are in different packages";
    if (!classfile_lists_class(&host->file, class_attribute(host, "NestMembers"), member->name->text))
        return "current type is not listed as a nest member";
    return NULL;
}

Class *nest_host_of(Thread *t, Class *klass) {
    if (klass->nest_host) return klass->nest_host;
    uint16_t index = claimed_host(klass);
    Class *host = index ? resolve_class(t, klass, index) : klass;
    if (!host && exception_pending_is(t, EXC_VirtualMachineError)) return NULL;
    if (!host) exception_take(t);
    return klass->nest_host = host && index && !objection(host, klass) ? host : klass;
}

static char *describe_failed_resolution(const Class *klass, uint16_t index, const Object *exception) {
    AUTO_FREE char *name = class_external_name(klass);
    AUTO_FREE char *error = throwable_text(exception);
    return checked_format("Nest host resolution of %s with host %s failed: %s", name, class_name_at(klass, index)->text,
                          error);
}

static char *describe_error(Thread *t, Class *klass) {
    uint16_t index = claimed_host(klass);
    if (!index || klass->nest_host != klass) return NULL;
    const Class *host = resolve_class(t, klass, index);
    if (!host) return describe_failed_resolution(klass, index, exception_take(t));
    const char *reason = objection(host, klass);
    if (!reason) return NULL;
    AUTO_FREE char *name = class_external_name(klass);
    AUTO_FREE char *loader = module_describe_loader(klass->loader);
    AUTO_FREE char *host_name = class_external_name(host);
    AUTO_FREE char *host_loader = module_describe_loader(host->loader);
    return checked_format("Type %s (loader: %s) is not a nest member of type %s (loader: %s): %s", name, loader,
                          host_name, host_loader, reason);
}

char *nest_describe_errors(Thread *t, Class *a, Class *b) {
    AUTO_FREE char *first = describe_error(t, a);
    AUTO_FREE char *second = describe_error(t, b);
    if (!first && !second) return NULL;
    return checked_format(", (%s%s%s)", first ? first : "", first && second ? ", " : "", second ? second : "");
}
