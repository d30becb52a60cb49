package spillway.sweep;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;

/** Something to run with a fault and then check. */
abstract class Workload {
    final Method method;
    /** The tests that an assumption cut short in the latest run. */
    long aborted;

    Workload(Method method) {
        this.method = method;
    }

    /** The method whose requests are the points. {@link #run} calls it, directly or not. */
    Method swept() throws ReflectiveOperationException {
        return method;
    }

    boolean mayExit() {
        return false;
    }

    void setup() throws Throwable {}

    abstract void run() throws Throwable;

    void verify() throws Throwable {}

    /** Calls a method, and throws what it throws. */
    static Object invoke(Method method, Object receiver, Object... arguments) throws Throwable {
        try {
            return method.invoke(receiver, arguments);
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }

    /** The same for a public method of a library that is not there when this is compiled. */
    static Object call(Class<?> owner, Object receiver, String name, Object... arguments) throws Throwable {
        for (Method method : owner.getMethods())
            if (method.getName().equals(name) && takes(method, arguments)) return invoke(method, receiver, arguments);
        throw new NoSuchMethodException(owner.getName() + "." + name);
    }

    private static boolean takes(Method method, Object[] arguments) {
        Class<?>[] types = method.getParameterTypes();
        if (types.length != arguments.length) return false;
        for (int i = 0; i < types.length; i++)
            if (!types[i].isInstance(arguments[i])) return false;
        return true;
    }

    static Class<?> load(String name) throws ClassNotFoundException {
        return Class.forName(name, false, ClassLoader.getSystemClassLoader());
    }

    /** The static method that a class declares or inherits, whatever its access; or null. */
    static Method findStatic(Class<?> owner, String name, Class<?>... types) {
        for (Class<?> each = owner; each != null; each = each.getSuperclass()) {
            for (Method method : each.getDeclaredMethods()) {
                if (!method.getName().equals(name) || !Arrays.equals(method.getParameterTypes(), types)) continue;
                if (!Modifier.isStatic(method.getModifiers())) continue;
                method.setAccessible(true);
                return method;
            }
        }
        return null;
    }
}
