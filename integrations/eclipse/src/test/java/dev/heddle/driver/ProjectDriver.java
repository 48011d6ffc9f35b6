package dev.heddle.driver;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.core.resources.IMarker;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.IWorkspace;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IPath;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.debug.internal.ui.DebugUIPlugin;
import org.eclipse.debug.internal.ui.launchConfigurations.LaunchShortcutExtension;
import org.eclipse.jface.preference.IPreferencePage;
import org.eclipse.jface.preference.PreferenceDialog;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.ITextSelection;
import org.eclipse.jface.viewers.StructuredSelection;
import org.eclipse.jface.wizard.WizardDialog;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Tree;
import org.eclipse.swt.widgets.TreeItem;
import org.eclipse.ui.IPageLayout;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.IWorkbenchWizard;
import org.eclipse.ui.PartInitException;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.dialogs.PreferencesUtil;
import org.eclipse.ui.part.PageBookView;
import org.eclipse.ui.part.ViewPart;
import org.eclipse.ui.texteditor.ITextEditor;

/** What a user does with a whole project: imports it, makes a model, looks at it, and runs it. */
final class ProjectDriver {
    private static final String DESCRIPTION = """
            <projectDescription>
              <name>Imported</name>
              <buildSpec><buildCommand><name>dev.heddle.builder</name></buildCommand></buildSpec>
              <natures><nature>dev.heddle.nature</nature></natures>
            </projectDescription>
            """;

    private final IWorkspace workspace = ResourcesPlugin.getWorkspace();
    private final IProject project = workspace.getRoot().getProject("Imported");

    private static IWorkbenchPage page() {
        return PlatformUI.getWorkbench().getWorkbenchWindows()[0].getActivePage();
    }

    private static ITextEditor editor() {
        return (ITextEditor) page().getActiveEditor();
    }

    private static void type(String old, String replacement) {
        Display.getDefault().syncExec(() -> {
            IDocument document = editor().getDocumentProvider().getDocument(editor().getEditorInput());
            document.set(document.get().replace(old, replacement));
        });
    }

    private String markers(String file) throws CoreException {
        return Stream.of(project.getFile(file).findMarkers(IMarker.PROBLEM, true, 0))
                .map(marker -> "line " + marker.getAttribute(IMarker.LINE_NUMBER, 0) + " "
                        + marker.getAttribute(IMarker.MESSAGE, ""))
                .collect(Collectors.joining());
    }

    void importProject() throws CoreException, IOException, InterruptedException {
        Path folder = Files.createDirectories(Path.of("imported").toAbsolutePath());
        Files.writeString(folder.resolve(".project"), DESCRIPTION);
        Files.writeString(folder.resolve("sizes.fabric"), "param side = 1\n");
        Files.writeString(
                folder.resolve("closed.fabric"),
                "import \"sizes.fabric\"\nfabric F { topology = mesh(4, side + 0) }\n");
        project.create(workspace.loadProjectDescription(IPath.fromPath(folder.resolve(".project"))), null);
        project.open(null);
        Driver.show("unopened", () -> page().getEditorReferences().length == 0 ? markers("closed.fabric") : "");
        project.getFile("sizes.fabric")
                .setContents("param side = 4\n".getBytes(StandardCharsets.UTF_8), true, false, null);
        Driver.show("importer", () -> markers("closed.fabric").isEmpty() ? "no marker" : "");
    }

    void makeAndLook() throws IOException, InterruptedException {
        Driver.show("wizard", () -> {
            IWorkbenchWizard wizard = PlatformUI.getWorkbench()
                    .getNewWizardRegistry()
                    .findWizard("dev.heddle.newModel")
                    .createWizard();
            wizard.init(PlatformUI.getWorkbench(), new StructuredSelection(project));
            WizardDialog dialog = new WizardDialog(page().getWorkbenchWindow().getShell(), wizard);
            dialog.create();
            wizard.performFinish();
            dialog.close();
            return editor().getTitle();
        });
        type("torus(8, 8)", "fat_tree(2, 3)");
        Driver.show(
                "outline",
                () -> Driver.controls(((PageBookView) page().showView(IPageLayout.ID_OUTLINE))
                                .getCurrentPage()
                                .getControl())
                        .flatMap(control -> control instanceof Tree tree ? Stream.of(tree.getItems()) : Stream.empty())
                        .map(TreeItem::getText)
                        .collect(Collectors.joining(", ")));
        Driver.show("preview", () -> ((ViewPart) page().showView("dev.heddle.preview")).getContentDescription());
        Thread.sleep(1000);
        Driver.show("source", this::clickOnABox);
        Thread.sleep(1000);
        Driver.screenshot("-preview");
    }

    /** Along a diagonal of the view, until a click meets a box. */
    private String clickOnABox() throws PartInitException {
        page().showView("dev.heddle.preview");
        Control canvas = Display.getDefault().getFocusControl();
        for (int i = 0;
                i < canvas.getSize().y
                        && ((ITextSelection) editor().getSelectionProvider().getSelection()).getLength() == 0;
                i++) {
            Event click = new Event();
            click.x = i;
            click.y = i;
            canvas.notifyListeners(SWT.MouseDown, click);
        }
        return ((ITextSelection) editor().getSelectionProvider().getSelection()).getText();
    }

    void generateAndRun() throws InterruptedException {
        Driver.show("properties", () -> {
            PreferenceDialog dialog = PreferencesUtil.createPropertyDialogOn(
                    page().getWorkbenchWindow().getShell(), project, "dev.heddle.project", null, null);
            IPreferencePage shown = (IPreferencePage) dialog.getSelectedPage();
            Driver.controls(shown.getControl()).forEach(control -> {
                if (control instanceof Button box) {
                    box.setSelection(true);
                }
            });
            shown.performOk();
            dialog.close();
            page().saveAllEditors(false);
            return shown.getTitle();
        });
        Driver.show(
                "generated",
                () -> project.getFolder("heddle-gen/network").exists()
                        ? project.getFolder("heddle-gen/network").members().length + " files"
                        : "");
        type("  expect", "  measure = 900000000 cycles\n  expect");
        runAs();
        Driver.show(
                "running",
                () -> jobs().anyMatch(job -> job.getState() == Job.RUNNING)
                                && ProcessHandle.current().children().anyMatch(ProjectDriver::isRun)
                        ? "yes"
                        : "");
        jobs().forEach(Job::cancel);
        Driver.show(
                "cancelled",
                () -> jobs().findAny().isEmpty()
                                && ProcessHandle.current().children().noneMatch(ProjectDriver::isRun)
                        ? "yes"
                        : "");
        type("900000000", "1000");
        runAs();
        Driver.show(
                "report",
                () -> Files.readString(Path.of("browsed.txt"))
                        .lines()
                        .filter(page -> page.contains("network"))
                        .collect(Collectors.joining()));
    }

    private static boolean isRun(ProcessHandle process) {
        return process.info().commandLine().orElse("").contains("heddle.jar run");
    }

    private static Stream<Job> jobs() {
        return Stream.of(Job.getJobManager().find(null))
                .filter(job -> job.getName().startsWith("Running "));
    }

    /** Of the entries that the menu has for the model, the only one. */
    private void runAs() throws InterruptedException {
        Driver.show("run as", () -> {
            LaunchShortcutExtension entry = DebugUIPlugin.getDefault()
                    .getLaunchConfigurationManager()
                    .getLaunchShortcuts(project.getFile("network.fabric"))
                    .get(0);
            entry.launch(editor(), "run");
            return entry.getLabel();
        });
    }
}
