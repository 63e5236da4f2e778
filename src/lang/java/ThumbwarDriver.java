import java.io.ByteArrayOutputStream;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.HashMap;
import java.util.Map;

/**
 * Calls Java or Kotlin methods. Each session loads the user's classes anew, which resets
 * their static fields. Lambdas are avoided, since the first one costs more than all of this.
 */
final class ThumbwarDriver extends ClassLoader {
    private static final Map<String, byte[]> BYTECODE = new HashMap<>();
    private final String folder;

    private ThumbwarDriver(String folder) {
        this.folder = folder;
    }

    /**
     * The arguments are the folder of the user's classes, the class to call, and its entry points.
     * With no entry points, the class is run as a program.
     */
    public static void main(String[] arguments) throws Throwable {
        // On Windows only the environment keeps every letter of the name.
        arguments[1] = System.getenv().getOrDefault("TW_CLASS", arguments[1]);
        if (arguments.length == 2) {
            runProgram(new ThumbwarDriver(arguments[0]).loadClass(arguments[1]));
            return;
        }
        ThumbwarWire wire = new ThumbwarWire(contents(System.getenv("TW_REQUEST")));
        int status = 0;
        try (OutputStream replies = new FileOutputStream(System.getenv("TW_REPLY"), true)) {
            int sessions = wire.takeCount();
            if (sessions == 0) {
                for (Executable entry : entries(arguments)) {
                    wire.describe(entry);
                }
                wire.send(replies);
            }
            for (; sessions > 0; sessions--) {
                answer(entries(arguments), wire);
                wire.send(replies);
            }
        } catch (InvocationTargetException | ExceptionInInitializerError thrown) {
            thrown.getCause().printStackTrace();
            status = 1;
        }
        if (System.out != null) {
            System.out.flush();
        }
        Runtime.getRuntime().halt(status);
    }

    private static void runProgram(Class<?> program) throws Throwable {
        Method main = program.getMethod("main", String[].class);
        main.setAccessible(true);
        try {
            main.invoke(null, (Object) new String[0]);
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
    }

    private static void answer(Executable[] entries, ThumbwarWire wire) throws ReflectiveOperationException {
        Object receiver = null;
        for (int calls = wire.beginSession(); calls > 0; calls--) {
            Executable entry = entries[wire.takeCount()];
            boolean sendsBack = wire.takeCount() == 1;
            Type[] types = entry.getGenericParameterTypes();
            Object[] values = new Object[wire.takeCount()];
            for (int at = 0; at < values.length; at++) {
                values[at] = wire.take(types[at]);
            }
            if (receiver == null && entry instanceof Method && !Modifier.isStatic(entry.getModifiers())) {
                receiver = instance(entry.getDeclaringClass());
            }
            Object result = null;
            long started = System.nanoTime();
            if (entry instanceof Method) {
                result = ((Method) entry).invoke(receiver, values);
            } else {
                receiver = ((Constructor<?>) entry).newInstance(values);
            }
            wire.putLine('t', System.nanoTime() - started);
            wire.put(result, 0);
            if (sendsBack) {
                wire.put(values, 0);
            }
        }
    }

    private static Executable[] entries(String[] arguments) throws ReflectiveOperationException {
        Class<?> owner = new ThumbwarDriver(arguments[0]).loadClass(arguments[1]);
        Executable[] entries = new Executable[arguments.length - 2];
        for (int at = 0; at < entries.length; at++) {
            entries[at] = find(owner, arguments[at + 2]);
        }
        return entries;
    }

    /** Of overloads, a public one before any other, and then the one with the fewest parameters. */
    private static Executable find(Class<?> owner, String name) throws NoSuchMethodException {
        boolean isConstructor = name.equals("new");
        Executable best = null;
        for (Executable each : isConstructor ? owner.getDeclaredConstructors() : owner.getDeclaredMethods()) {
            boolean isCandidate = (isConstructor || each.getName().equals(name)) && !each.isSynthetic();
            if (isCandidate && (best == null || rank(each) < rank(best))) {
                best = each;
            }
        }
        if (best == null) {
            throw new NoSuchMethodException(owner.getName() + "." + name);
        }
        best.setAccessible(true);
        return best;
    }

    private static int rank(Executable entry) {
        return entry.getParameterCount() + (Modifier.isPublic(entry.getModifiers()) ? 0 : 256);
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
