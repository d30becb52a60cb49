#include "vm/loader/package_access.h"

#include "vm/core/hooks.h"
#include "vm/core/known.h"
#include "vm/loader/boot_lookup.h"

#include <string.h>

bool package_access_check(Thread *t, const Class *from, Class *target) {
    target = class_element(target);
    /* Bookkeeping is exempt so that the manager's own code, which resolves classes too, is not asked about. */
    if (from->loader == boot_loader || from->loader == target->loader || t->bookkeeping) return true;
    if (!object_get_ref(class_mirror(known.System), BOOT_FIELD(known.System, "security"))) return true;
    Object *domain = object_get_ref(class_mirror(from), known.class_vm_protection_domain);
    if (!domain || class_is_primitive(target) || strncmp(target->name->text, "java/", 5) == 0) return true;
    BOOKKEEPING(t);
    return java_call(
        t, BOOT_METHOD(known.ClassLoader, "checkPackageAccess", "(Ljava/lang/Class;Ljava/security/ProtectionDomain;)V"),
        ARGUMENTS(REF_VALUE(*from->loader->object), REF_VALUE(class_mirror(target)), REF_VALUE(domain)), NULL);
}
