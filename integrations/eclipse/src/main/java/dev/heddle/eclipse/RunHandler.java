package dev.heddle.eclipse;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.core.runtime.FileLocator;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Status;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.ui.console.ConsolePlugin;
import org.eclipse.ui.console.IConsole;
import org.eclipse.ui.console.MessageConsole;
import org.eclipse.ui.console.MessageConsoleStream;
import org.eclipse.ui.handlers.HandlerUtil;
import org.eclipse.ui.texteditor.ITextEditor;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.FrameworkUtil;

/** Saves the active editor, and runs its model in a process of its own, as a job that can be cancelled. */
public final class RunHandler extends AbstractHandler {
    private static final int POLL_MILLIS = 200;

    private @Nullable MessageConsole console;

    @Override
    public @Nullable Object execute(ExecutionEvent event) {
        ITextEditor editor = HandlerUtil.getActiveEditor(event).getAdapter(ITextEditor.class);
        editor.getSite().getPage().saveEditor(editor, false);
        if (console == null) {
            console = new MessageConsole("Heddle", null, null, StandardCharsets.UTF_8.name(), true);
            ConsolePlugin.getDefault().getConsoleManager().addConsoles(new IConsole[] {console});
        }
        MessageConsole shown = console;
        shown.clearConsole();
        shown.activate();
        EditorBuffers.fileOf(EditorBuffers.documentOf(editor))
                .ifPresent(file -> Job.create(
                                "Running " + file.getFileName(),
                                (IProgressMonitor monitor) -> run(file, shown, monitor))
                        .schedule());
        return null;
    }

    private static IStatus run(Path file, MessageConsole console, IProgressMonitor monitor) {
        try (MessageConsoleStream output = console.newMessageStream()) {
            Path jar = new File(FileLocator.toFileURL(
                                    FrameworkUtil.getBundle(RunHandler.class).getEntry("lib/heddle.jar"))
                            .getPath())
                    .toPath();
            Process process = new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-jar",
                            jar.toString(),
                            "run",
                            file.toString())
                    .redirectErrorStream(true)
                    .start();
            InputStream printed = process.getInputStream();
            while (!process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
                output.write(printed.readNBytes(printed.available()));
                if (monitor.isCanceled()) {
                    process.destroy();
                    return Status.CANCEL_STATUS;
                }
            }
            printed.transferTo(output);
            return Status.OK_STATUS;
        } catch (IOException | InterruptedException e) {
            return Status.error("Heddle could not run " + file, e);
        }
    }
}
