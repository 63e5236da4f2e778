import java.io.ByteArrayOutputStream;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.HashMap;
import java.util.Map;

/**
 * Calls a Java or Kotlin {@code solution}. Each call loads the user's classes anew, which resets
 * their static fields. Lambdas are avoided, since the first one costs more than all of this.
 */
final class ThumbwarDriver extends ClassLoader {
    private static final Map<String, byte[]> BYTECODE = new HashMap<>();
    private final String folder;

    private ThumbwarDriver(String folder) {
        this.folder = folder;
    }

    /** The arguments are the folder of the user's classes and the class that holds the method. */
    public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
        ThumbwarWire wire = new ThumbwarWire(contents("/dev/fd/4"));
        int status = 0;
        try (OutputStream replies = new FileOutputStream("/dev/fd/3", true)) {
            int calls = wire.takeCount();
            if (calls == 0) {
                wire.describe(solution(new ThumbwarDriver(arguments[0]).loadClass(arguments[1])));
                wire.send(replies);
            }
            for (; calls > 0; calls--) {
                call(new ThumbwarDriver(arguments[0]).loadClass(arguments[1]), wire);
                wire.send(replies);
            }
        } catch (InvocationTargetException | ExceptionInInitializerError thrown) {
            thrown.getCause().printStackTrace();
            status = 1;
        }
        System.out.flush();
        Runtime.getRuntime().halt(status);
    }

    private static void call(Class<?> owner, ThumbwarWire wire) throws ReflectiveOperationException {
        Method method = solution(owner);
        Type[] types = method.getGenericParameterTypes();
        Object[] values = new Object[wire.beginCall()];
        for (int at = 0; at < values.length; at++) {
            values[at] = wire.take(types[at]);
        }
        Object receiver = Modifier.isStatic(method.getModifiers()) ? null : instance(owner);
        long started = System.nanoTime();
        Object result = method.invoke(receiver, values);
        wire.putLine('t', System.nanoTime() - started);
        wire.put(result, 0);
    }

    /** Of overloads, a public one before any other, and then the one with the fewest parameters. */
    private static Method solution(Class<?> owner) throws NoSuchMethodException {
        Method best = null;
        for (Method method : owner.getDeclaredMethods()) {
            boolean isCandidate = method.getName().equals("solution") && !method.isSynthetic();
            if (isCandidate && (best == null || rank(method) < rank(best))) {
                best = method;
            }
        }
        if (best == null) {
            throw new NoSuchMethodException(owner.getName() + ".solution");
        }
        best.setAccessible(true);
        return best;
    }

    private static int rank(Method method) {
        return method.getParameterCount() + (Modifier.isPublic(method.getModifiers()) ? 0 : 256);
    }

    private static Object instance(Class<?> owner) throws ReflectiveOperationException {
        boolean isInner = !Modifier.isStatic(owner.getModifiers()) && owner.isMemberClass();
        Class<?> outer = isInner ? owner.getEnclosingClass() : null;
        Constructor<?> constructor =
                isInner ? owner.getDeclaredConstructor(outer) : owner.getDeclaredConstructor();
        constructor.setAccessible(true);
        return isInner ? constructor.newInstance(instance(outer)) : constructor.newInstance();
    }

    /** The user's classes come first, which spares a failed search of the class path for each. */
    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        synchronized (BYTECODE) {
            Class<?> loaded = findLoadedClass(name);
            if (loaded != null) {
                return loaded;
            }
            if (!name.startsWith("java.") && !BYTECODE.containsKey(name)) {
                try {
                    BYTECODE.put(name, contents(folder + "/" + name.replace('.', '/') + ".class"));
                } catch (IOException notTheUsers) {
                    BYTECODE.put(name, null);
                }
            }
            byte[] code = BYTECODE.get(name);
            return code == null ? getParent().loadClass(name) : defineClass(name, code, 0, code.length);
        }
    }

    private static byte[] contents(String path) throws IOException {
        try (InputStream in = new FileInputStream(path)) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream(in.available());
            byte[] chunk = new byte[1 << 13];
            for (int length = in.read(chunk); length > 0; length = in.read(chunk)) {
                bytes.write(chunk, 0, length);
            }
            return bytes.toByteArray();
        }
    }
}
