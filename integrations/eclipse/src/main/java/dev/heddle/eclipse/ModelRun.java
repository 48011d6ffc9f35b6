package dev.heddle.eclipse;

import dev.heddle.study.folder.ResultFolder;
import java.net.MalformedURLException;
import java.nio.charset.StandardCharsets;
import java.util.stream.Stream;
import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IFolder;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.runtime.Adapters;
import org.eclipse.core.runtime.ICoreRunnable;
import org.eclipse.core.runtime.ILog;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.debug.ui.ILaunchShortcut;
import org.eclipse.jface.viewers.ISelection;
import org.eclipse.jface.viewers.IStructuredSelection;
import org.eclipse.ui.IEditorPart;
import org.eclipse.ui.PartInitException;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.console.ConsolePlugin;
import org.eclipse.ui.console.IConsole;
import org.eclipse.ui.console.IConsoleManager;
import org.eclipse.ui.console.MessageConsole;
import org.eclipse.ui.console.MessageConsoleStream;
import org.eclipse.ui.handlers.HandlerUtil;
import org.eclipse.ui.ide.IDE;
import org.jspecify.annotations.Nullable;

/** Run As, and the editor's Run Model: saves a model, runs it as a job, and opens its report. */
public final class ModelRun extends AbstractHandler implements ILaunchShortcut {
    static final String RESULTS = "heddle-results";

    private static final String CONSOLE = "Heddle";

    @Override
    public @Nullable Object execute(ExecutionEvent event) {
        launch(HandlerUtil.getActiveEditor(event), "run");
        return null;
    }

    @Override
    public void launch(IEditorPart editor, String mode) {
        run(editor.getEditorInput().getAdapter(IFile.class));
    }

    @Override
    public void launch(ISelection selection, String mode) {
        run(Adapters.adapt(((IStructuredSelection) selection).getFirstElement(), IFile.class));
    }

    private static void run(IFile model) {
        if (!IDE.saveAllEditors(new IResource[] {model.getProject()}, false)) {
            return;
        }
        MessageConsole console = console();
        console.clearConsole();
        console.activate();
        Job.create("Running " + model.getName(), (ICoreRunnable) monitor -> {
                    IFolder results = ModelBuilder.outputOf(model, RESULTS);
                    IFile report = results.getFile(ResultFolder.REPORT);
                    long before = report.getLocalTimeStamp();
                    MessageConsoleStream output = console.newMessageStream();
                    HeddleProcess.run("run", model, results, output::print, monitor);
                    if (report.getLocalTimeStamp() != before && !monitor.isCanceled()) {
                        PlatformUI.getWorkbench().getDisplay().asyncExec(() -> open(report));
                    }
                })
                .schedule();
    }

    private static MessageConsole console() {
        IConsoleManager manager = ConsolePlugin.getDefault().getConsoleManager();
        return Stream.of(manager.getConsoles())
                .filter(console ->
                        console instanceof MessageConsole && console.getName().equals(CONSOLE))
                .map(MessageConsole.class::cast)
                .findFirst()
                .orElseGet(() -> {
                    MessageConsole added = new MessageConsole(CONSOLE, null, null, StandardCharsets.UTF_8.name(), true);
                    manager.addConsoles(new IConsole[] {added});
                    return added;
                });
    }

    private static void open(IFile report) {
        try {
            PlatformUI.getWorkbench()
                    .getBrowserSupport()
                    .createBrowser("dev.heddle.report")
                    .openURL(report.getLocationURI().toURL());
        } catch (PartInitException | MalformedURLException e) {
            ILog.of(ModelRun.class).error("Heddle could not open " + report.getLocation(), e);
        }
    }
}
