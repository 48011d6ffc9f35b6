package dev.heddle.value;

import java.io.IOException;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.regex.Pattern;

/** Reads and writes users' files. */
public final class TextFiles {
    /** The largest file that any reader takes. */
    public static final int MAX_BYTES = 256 << 20;

    private static final Pattern GAP = Pattern.compile("[\\s\\u00A0\\uFEFF]+");

    private TextFiles() {}

    /** A line with single spaces between its words, and none around them. */
    public static String words(String line) {
        return GAP.matcher(line).replaceAll(" ").strip();
    }

    /** The UTF-8 text without its byte-order mark. The exception's message names the file and the cause. */
    public static String read(Path file, int maxBytes) throws IOException {
        String text = readWithMark(file, maxBytes);
        return text.startsWith("\uFEFF") ? text.substring(1) : text;
    }

    /** For a text that is to be written back. */
    public static String readWithMark(Path file, int maxBytes) throws IOException {
        String cause;
        try {
            if (Files.size(file) <= maxBytes) {
                return Files.readString(file);
            }
            cause = "it is larger than the limit of " + (maxBytes >> 20) + " MiB";
        } catch (IOException e) {
            cause = cause(e);
        }
        throw new IOException("cannot read " + file + ": " + cause);
    }

    /** Replaces a user's own file, which keeps its permissions and the links to it. */
    public static void rewrite(Path file, String text) throws IOException {
        if (!Files.isWritable(file)) {
            throw new IOException("cannot write " + file + ": permission denied");
        }
        replace(file.toRealPath(), text);
    }

    /** What a file is to hold. */
    @FunctionalInterface
    public interface Contents {
        void writeTo(Writer out) throws IOException;
    }

    public static void replace(Path file, String text) throws IOException {
        replace(file, out -> out.write(text));
    }

    /** Whether a file is one that {@link #replace} left behind when its process was killed. */
    public static boolean isPartial(Path file) {
        return String.valueOf(file.getFileName()).matches("\\..+\\.\\d+\\.part");
    }

    /** Writes beside the file and renames, so that a reader sees the old text or the new, never a part. */
    public static void replace(Path file, Contents contents) throws IOException {
        Path partial = file.resolveSibling("." + file.getFileName() + "."
                + ProcessHandle.current().pid() + "" + Thread.currentThread().getId() + ".part");
        try {
            if (Files.isRegularFile(file)) {
                Files.copy(file, partial, StandardCopyOption.COPY_ATTRIBUTES, StandardCopyOption.REPLACE_EXISTING);
            }
            try (Writer out = Files.newBufferedWriter(partial)) {
                contents.writeTo(out);
            }
            Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            Files.deleteIfExists(partial);
            throw new IOException("cannot write " + file + ": " + cause(e), e);
        }
    }

    /** Makes the folder, unless it exists. */
    public static Path folder(Path folder) throws IOException {
        try {
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            return folder;
        } catch (IOException e) {
            throw new IOException("cannot write to " + folder + ": " + cause(e), e);
        }
    }

    /** What went wrong, in words; the platform's own messages often hold only the path. */
    public static String cause(IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return "there is no such file";
        }
        if (failure instanceof AccessDeniedException) {
            return "permission denied";
        }
        if (failure instanceof FileAlreadyExistsException) {
            return "a file of that name is in the way";
        }
        if (failure instanceof CharacterCodingException) {
            return "it is not UTF-8 text; save it as UTF-8";
        }
        return failure instanceof FileSystemException system && system.getReason() != null
                ? system.getReason()
                : String.valueOf(failure.getMessage());
    }
}
