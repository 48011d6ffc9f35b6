package dev.heddle.eclipse;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.ILog;
import org.eclipse.jface.viewers.IStructuredSelection;
import org.eclipse.jface.wizard.Wizard;
import org.eclipse.ui.INewWizard;
import org.eclipse.ui.IWorkbench;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.dialogs.WizardNewFileCreationPage;
import org.eclipse.ui.ide.IDE;

/** Makes a model that runs as it is, and has its project checked from then on. */
public final class NewModelWizard extends Wizard implements INewWizard {
    private static final String TEMPLATE = """
            param offered = 0.1

            fabric Grid {
              topology = torus(8, 8)
              switches { channels = 4  buffer = 8 flits }
            }

            experiment Latency on Grid {
              traffic Background { load = offered  packet = 4 flits }
              sweep offered = 0.1..0.4 step 0.1
              expect packets.dropped == 0
            }
            """;

    @Override
    public void init(IWorkbench workbench, IStructuredSelection selection) {
        WizardNewFileCreationPage page = new WizardNewFileCreationPage("model", selection) {
            @Override
            protected InputStream getInitialContents() {
                return new ByteArrayInputStream(TEMPLATE.getBytes(StandardCharsets.UTF_8));
            }
        };
        page.setTitle("Heddle Model");
        page.setDescription("A small torus and an experiment on it, to start from.");
        page.setFileExtension("fabric");
        page.setFileName("network.fabric");
        setWindowTitle("New Heddle Model");
        addPage(page);
    }

    @Override
    public boolean performFinish() {
        IFile model = ((WizardNewFileCreationPage) getStartingPage()).createNewFile();
        try {
            if (model != null) {
                HeddleNature.set(model.getProject(), true);
                IDE.openEditor(
                        PlatformUI.getWorkbench().getActiveWorkbenchWindow().getActivePage(), model);
            }
        } catch (CoreException e) {
            ILog.of(NewModelWizard.class).log(e.getStatus());
        }
        return model != null;
    }
}
