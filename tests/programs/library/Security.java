// flags: -Djava.security.manager=allow
import static support.Show.*;

import java.security.*;
import java.util.*;
import java.util.concurrent.FutureTask;

/** Access-control contexts, and a security manager that reads them. */
@SuppressWarnings("removal")
public class Security {
    static class Manager extends SecurityManager {
        Object context() { return getClassContext(); }
    }

    /** Defined a second time, in a domain that may do anything. */
    public static class Trusted {
        public static boolean plain() { return allowed(); }
        public static boolean privileged() { return AccessController.doPrivileged((PrivilegedAction<Boolean>) Trusted::allowed); }
        public static boolean restricted() {
            AccessControlContext nothing = new AccessControlContext(new ProtectionDomain[] {new ProtectionDomain(null, new Permissions())});
            return AccessController.doPrivileged((PrivilegedAction<Boolean>) Trusted::allowed, nothing);
        }
        public static boolean limited() {
            return AccessController.doPrivileged((PrivilegedAction<Boolean>) Trusted::allowed, null, new RuntimePermission("other"));
        }
        public static boolean inherited() throws Exception {
            FutureTask<Boolean> task = new FutureTask<>(Trusted::allowed);
            new Thread(task).start();
            return task.get();
        }
        static boolean allowed() {
            try {
                AccessController.checkPermission(new PropertyPermission("user.home", "read"));
                return true;
            } catch (AccessControlException denied) {
                return false;
            }
        }
    }

    /** Defined a second time, in a domain that may do nothing. */
    public static class Confined {
        public static Object internalClass() { return sun.misc.Unsafe.class; }
    }

    /** The same. Only reflection meets the restricted type. */
    public static class WithField { public static sun.misc.Unsafe field; }
    public static class WithParameter { public static void take(sun.misc.Unsafe[] parameter) {} }
    public static class WithResult { public static sun.misc.Unsafe give() { return null; } }

    static class DomainLoader extends ClassLoader {
        DomainLoader() { super(null); }

        Class<?> define(Class<?> original, Permission... granted) throws Exception {
            byte[] bytes = original.getResourceAsStream(original.getName() + ".class").readAllBytes();
            Permissions permissions = new Permissions();
            for (Permission permission : granted) permissions.add(permission);
            Class<?> defined = defineClass(null, bytes, 0, bytes.length, new ProtectionDomain(null, permissions));
            setSigners(defined, new String[] {"signer"});
            return defined;
        }
    }

    static Object internalClass() { return jdk.internal.misc.VM.class; }

    public static void main(String[] args) throws Exception {
        Class<?> trusted = new DomainLoader().define(Trusted.class, new AllPermission());
        Class<?> confined = new DomainLoader().define(Confined.class);
        Class<?> withField = new DomainLoader().define(WithField.class);
        Class<?> withParameter = new DomainLoader().define(WithParameter.class);
        Class<?> withResult = new DomainLoader().define(WithResult.class);
        show("signers", trusted::getSigners);
        for (String name : List.of("plain", "privileged", "restricted", "limited", "inherited"))
            show(name, () -> trusted.getMethod(name).invoke(null));
        show("checked", () -> AccessController.doPrivileged((PrivilegedExceptionAction<Object>) () -> { throw new Exception("inside"); }));
        Manager manager = new Manager();
        show("class context", () -> Manager.class.getDeclaredMethod("context").invoke(manager));
        System.setSecurityManager(manager);
        show("granted", () -> System.getProperty("java.specification.version"));
        show("denied", () -> System.getProperty("user.home"));
        show("file", () -> new java.io.FileOutputStream("forbidden"));
        show("members", () -> String.class.getDeclaredFields());
        show("restricted package by name", () -> Class.forName("sun.misc.Unsafe"));
        show("restricted package by resolution", Security::internalClass);
        show("restricted package under another loader", () -> confined.getMethod("internalClass").invoke(null));
        show("restricted type of a field", withField::getFields);
        show("restricted type of a parameter", () -> withParameter.getMethods().length);
        show("restricted type of a result", () -> withResult.getMethods().length);
        show("system code acts for itself", () -> java.time.ZoneId.of("Europe/Paris").getRules().isFixedOffset());
    }
}
