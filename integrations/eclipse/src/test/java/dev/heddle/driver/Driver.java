package dev.heddle.driver;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IMarker;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.jface.text.IDocument;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Table;
import org.eclipse.ui.IStartup;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.PartInitException;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.console.ConsolePlugin;
import org.eclipse.ui.console.TextConsole;
import org.eclipse.ui.handlers.IHandlerService;
import org.eclipse.ui.ide.IDE;
import org.eclipse.ui.texteditor.ITextEditor;

/** A plug-in for the test's workbench only. It edits a model as a user would, and prints what the screen then shows. */
public final class Driver implements IStartup {
    private static final long WAIT_MILLIS = 30_000;
    private static final String MODEL = """
            // A small torus under a light load.
            fabric Net {
              topology = torus(4,4)
              switches { buffer = 8 }
              routing = auto
            }

            experiment Light on Net {
              traffic Background { load = 0.1 }
            }
            """;

    private ITextEditor editor;
    private IDocument document;

    @Override
    public void earlyStartup() {
        try {
            drive();
        } catch (CoreException | IOException | InterruptedException | RuntimeException e) {
            e.printStackTrace(System.out);
        }
        Runtime.getRuntime().halt(0);
    }

    private void drive() throws CoreException, IOException, InterruptedException {
        ProjectDriver whole = new ProjectDriver();
        whole.importProject();
        IProject project = ResourcesPlugin.getWorkspace().getRoot().getProject("Models");
        project.create(null);
        project.open(null);
        IFile file = project.getFile("torus.fabric");
        file.create(MODEL.getBytes(StandardCharsets.UTF_8), true, false, null);
        look(file);
        navigate();
        mendAndRun(file);
        whole.makeAndLook();
        whole.generateAndRun();
    }

    static void screenshot(String suffix) throws IOException, InterruptedException {
        new ProcessBuilder(
                        "import",
                        "-window",
                        "root",
                        System.getProperty("screenshot").replace(".png", suffix + ".png"))
                .start()
                .waitFor();
    }

    private void look(IFile file) throws IOException, InterruptedException {
        show("editor", () -> open(file));
        show(
                "marker",
                () -> Stream.of(file.findMarkers(IMarker.PROBLEM, true, 0))
                        .map(marker -> marker.getAttribute(IMarker.MESSAGE, ""))
                        .collect(Collectors.joining()));
        show(
                "bold",
                () -> Stream.of(text().getStyleRanges())
                        .filter(style -> style.fontStyle == SWT.BOLD)
                        .map(style -> text().getTextRange(style.start, style.length))
                        .collect(Collectors.joining(" ")));
        command("auto", "org.eclipse.ui.edit.text.contentAssist.proposals");
        show(
                "completion",
                () -> popups(Table.class)
                        .flatMap(table -> IntStream.range(0, table.getItemCount())
                                .mapToObj(i -> table.getItem(i).getText()))
                        .collect(Collectors.joining(" ")));
        Thread.sleep(2000);
        screenshot("");
        new ProcessBuilder("xdotool", "key", "Escape").start().waitFor();
    }

    private void navigate() throws IOException, InterruptedException {
        Point word = Display.getDefault()
                .syncCall(() -> text().toDisplay(text().getLocationAtOffset(MODEL.indexOf("orus(4"))));
        new ProcessBuilder(
                        "xdotool",
                        "mousemove",
                        "" + word.x,
                        "" + (word.y + 4),
                        "sleep",
                        "0.5",
                        "mousemove_relative",
                        "1",
                        "1")
                .start()
                .waitFor();
        show(
                "hover",
                () -> popups(StyledText.class)
                        .map(StyledText::getText)
                        .filter(shown -> shown.contains("torus"))
                        .collect(Collectors.joining()));
        command("et {\n  traffic", "org.eclipse.ui.edit.text.open.hyperlink");
        show(
                "definition",
                () -> text().getSelectionText().isEmpty()
                        ? ""
                        : text().getLine(text().getLineAtOffset(text().getSelection().x)));
    }

    private void mendAndRun(IFile file) throws InterruptedException {
        Display.getDefault().syncExec(() -> document.set(MODEL.replace("= 8", "= 8flits")));
        command("auto", "dev.heddle.format");
        show("formatted", document::get);
        show("mended", () -> file.findMarkers(IMarker.PROBLEM, true, 0).length == 0 ? "no marker" : "");
        command("auto", "dev.heddle.run");
        show(
                "console",
                () -> Stream.of(ConsolePlugin.getDefault().getConsoleManager().getConsoles())
                        .map(console -> ((TextConsole) console).getDocument().get())
                        .filter(output -> output.contains("ok"))
                        .collect(Collectors.joining()));
    }

    private String open(IFile file) throws PartInitException {
        IWorkbenchPage page = PlatformUI.getWorkbench().getWorkbenchWindows()[0].getActivePage();
        page.getWorkbenchWindow().getShell().setMaximized(true);
        page.showView("org.eclipse.ui.views.ProblemView");
        editor = (ITextEditor) IDE.openEditor(page, file);
        document = editor.getDocumentProvider().getDocument(editor.getEditorInput());
        return editor.getSite().getId();
    }

    private StyledText text() {
        return (StyledText) editor.getAdapter(Control.class);
    }

    private <T extends Control> Stream<T> popups(Class<T> kind) {
        return Stream.of(text().getShell().getShells())
                .filter(Shell::isVisible)
                .flatMap(Driver::controls)
                .filter(kind::isInstance)
                .map(kind::cast);
    }

    static Stream<Control> controls(Control control) {
        return Stream.concat(
                Stream.of(control),
                control instanceof Composite parent
                        ? Stream.of(parent.getChildren()).flatMap(Driver::controls)
                        : Stream.empty());
    }

    /** With the caret before some text. */
    private void command(String at, String id) throws InterruptedException {
        show(id, () -> {
            editor.getSite().getPage().activate(editor);
            editor.selectAndReveal(document.get().indexOf(at), 0);
            editor.getSite().getService(IHandlerService.class).executeCommand(id, null);
            return "executed";
        });
    }

    /** Waits until there is something to see. */
    static void show(String label, Callable<String> look) throws InterruptedException {
        String seen = "";
        for (long deadline = System.currentTimeMillis() + WAIT_MILLIS;
                seen.isEmpty() && System.currentTimeMillis() < deadline;
                Thread.sleep(300)) {
            try {
                seen = Display.getDefault().syncCall(look::call);
            } catch (Exception e) {
                throw new IllegalStateException(label, e);
            }
        }
        System.out.println(label + ": " + seen.replace('\n', ' '));
    }
}
