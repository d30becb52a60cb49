/* nests.c: reflection over the classes that a class lists as its own: nest members and permitted subclasses. */
#include "vm/core/exception.h"
#include "vm/loader/nest.h"
#include "vm/loader/resolve.h"
#include "vm/openjdk/native_support.h"

/* Adds the listed classes, without those that fail to load or, if `host` is given, belong to another nest. */
static void add_listed(Thread *t, ClassList *list, Class *klass, Bytes attribute, const Class *host) {
    for (uint32_t at = 2; at < attribute.length && !t->exception; at += 2) {
        Class *listed = resolve_class(t, klass, read_u2(attribute.data + at));
        if (!listed && !exception_pending_is(t, EXC_VirtualMachineError)) exception_take(t);
        if (listed && !class_is_array(listed) && (!host || nest_host_of(t, listed) == host)) VEC_PUSH(*list, listed);
    }
}

EXPORT Handle JVM_GetNestHost(Thread *t, Handle mirror) {
    return handle_of_class(t, nest_host_of(t, class_of_handle(mirror)));
}

EXPORT jboolean JVM_AreNestMates(Thread *t, Handle first, Handle second) {
    Class *host = nest_host_of(t, class_of_handle(first));
    return host && host == nest_host_of(t, class_of_handle(second));
}

EXPORT Handle JVM_GetNestMembers(Thread *t, Handle mirror) {
    Class *host = nest_host_of(t, class_of_handle(mirror));
    if (!host) return NULL;
    ClassList members = {0};
    VEC_PUSH(members, host);
    add_listed(t, &members, host, class_attribute(host, "NestMembers"), host);
    return native_take_class_list(t, &members);
}

EXPORT Handle JVM_GetPermittedSubclasses(Thread *t, Handle mirror) {
    Class *klass = class_of_handle(mirror);
    Bytes attribute = class_attribute(klass, "PermittedSubclasses");
    if (!attribute.data) return NULL;
    ClassList subclasses = {0};
    add_listed(t, &subclasses, klass, attribute, NULL);
    return native_take_class_list(t, &subclasses);
}
