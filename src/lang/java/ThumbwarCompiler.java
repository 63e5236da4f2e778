import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Timer;
import java.util.TimerTask;
import javax.tools.ToolProvider;

/**
 * A compile server: it runs a new javac or Kotlin compiler for each request, in one JVM.
 * build/server.rs describes the requests and replies.
 */
final class ThumbwarCompiler {
    /** An unused server gives its memory back after this long. */
    private static final long IDLE_MILLISECONDS = 30_000;

    private ThumbwarCompiler() {}

    /** The argument is `javac`, or the class of the Kotlin compiler. */
    public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
        DataInputStream requests = new DataInputStream(new BufferedInputStream(System.in));
        DataOutputStream replies = new DataOutputStream(new FileOutputStream(FileDescriptor.out));
        System.setOut(System.err);
        // Left alone, javac would let a solution see the classes of this server.
        System.setProperty("java.class.path", ".");
        Timer timer = new Timer(true);
        while (true) {
            TimerTask leave = new TimerTask() {
                @Override
                public void run() {
                    Runtime.getRuntime().halt(0);
                }
            };
            timer.schedule(leave, IDLE_MILLISECONDS);
            int first = requests.read();
            if (first < 0) {
                leave.run();
            }
            leave.cancel();
            ByteArrayOutputStream said = new ByteArrayOutputStream();
            int status = compile(arguments[0], words(requests), new PrintStream(said, true, "UTF-8"));
            replies.writeByte(status);
            replies.writeInt(said.size());
            said.writeTo(replies);
        }
    }

    /** Leaves out the `-J` options, which are meant for a JVM that is yet to start. */
    private static String[] words(DataInputStream requests) throws IOException {
        byte[] request = new byte[requests.readInt()];
        requests.readFully(request);
        List<String> words = new ArrayList<>();
        for (String word : new String(request, StandardCharsets.UTF_8).split("\0", -1)) {
            if (!word.startsWith("-J")) {
                words.add(word);
            }
        }
        return words.toArray(new String[0]);
    }

    private static int compile(String compiler, String[] words, PrintStream said)
            throws ReflectiveOperationException {
        if (compiler.equals("javac")) {
            return ToolProvider.getSystemJavaCompiler().run(null, said, said, words);
        }
        Class<?> kotlin = Class.forName(compiler);
        Object exit = kotlin.getMethod("exec", PrintStream.class, String[].class)
                .invoke(kotlin.getConstructor().newInstance(), said, words);
        return (Integer) exit.getClass().getMethod("getCode").invoke(exit);
    }
}
