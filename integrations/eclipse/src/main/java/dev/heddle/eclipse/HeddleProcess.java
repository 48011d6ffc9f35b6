package dev.heddle.eclipse;

import java.io.File;
import java.io.IOException;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IFolder;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.FileLocator;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.Status;
import org.eclipse.core.runtime.SubMonitor;
import org.osgi.framework.FrameworkUtil;

/** A command of {@code heddle} in a process of its own, so that it can be cancelled, and cannot exhaust Eclipse's memory. */
final class HeddleProcess {
    private static final int POLL_MILLIS = 200;
    private static final int PERCENT = 100;

    /** One drawing of the progress bar, or the blanks that wipe it. */
    private static final Pattern BAR = Pattern.compile("\r(?:[^\r\n%]*?(\\d{1,3})% \\[[^\r\n]*| +\r)");

    private HeddleProcess() {}

    /** Returns its exit status. The listener gets all that it prints but its progress. */
    static int run(String command, IFile model, IFolder out, Consumer<String> listener, IProgressMonitor monitor)
            throws CoreException {
        SubMonitor progress = SubMonitor.convert(monitor, PERCENT);
        try {
            Process process = start(command, model, out);
            Reader printed = process.inputReader(StandardCharsets.UTF_8);
            int done = 0;
            for (boolean ended = false; !ended; ) {
                ended = process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS);
                if (!ended && monitor.isCanceled()) {
                    process.toHandle().destroy();
                }
                Matcher bar = BAR.matcher(available(printed));
                int reached = bar.results()
                        .map(drawing -> drawing.group(1))
                        .filter(Objects::nonNull)
                        .mapToInt(Integer::parseInt)
                        .reduce(done, Math::max);
                progress.worked(reached - done);
                done = reached;
                listener.accept(bar.replaceAll(""));
            }
            IFolder top =
                    out.getProject().getFolder(out.getProjectRelativePath().segment(0));
            top.refreshLocal(IResource.DEPTH_INFINITE, null);
            return process.exitValue();
        } catch (IOException | InterruptedException e) {
            throw new CoreException(Status.error("Heddle could not " + command + " " + model.getName(), e));
        }
    }

    private static Process start(String command, IFile model, IFolder out) throws IOException {
        File jar = new File(FileLocator.toFileURL(
                        FrameworkUtil.getBundle(HeddleProcess.class).getEntry("lib/heddle.jar"))
                .getPath());
        ProcessBuilder builder = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Dheddle.screens=err",
                "-jar",
                jar.toString(),
                command,
                model.getLocation().toOSString(),
                "--out",
                out.getLocation().toOSString());
        builder.environment().put("NO_COLOR", "1");
        return builder.redirectErrorStream(true).start();
    }

    private static String available(Reader printed) throws IOException {
        StringBuilder text = new StringBuilder();
        while (printed.ready()) {
            text.append((char) printed.read());
        }
        return text.toString();
    }
}
