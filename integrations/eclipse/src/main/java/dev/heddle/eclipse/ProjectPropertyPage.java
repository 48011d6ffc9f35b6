package dev.heddle.eclipse;

import static java.util.Objects.requireNonNull;

import org.eclipse.core.resources.IProject;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridLayout;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.ui.dialogs.PropertyPage;
import org.jspecify.annotations.Nullable;
import org.osgi.service.prefs.BackingStoreException;

/** The page "Heddle" of a project's properties. */
public final class ProjectPropertyPage extends PropertyPage {
    private @Nullable Button checks;
    private @Nullable Button generates;

    private IProject project() {
        return getElement().getAdapter(IProject.class);
    }

    @Override
    protected Control createContents(Composite parent) {
        noDefaultButton();
        Composite page = new Composite(parent, SWT.NONE);
        page.setLayout(new GridLayout());
        checks = box(page, "&Check all models of this project", HeddleNature.isOn(project()));
        generates = box(
                page,
                "&Generate configurations into " + ModelBuilder.GENERATED + " when a checked model is saved",
                ModelBuilder.generates(project()));
        return page;
    }

    private static Button box(Composite page, String text, boolean isTicked) {
        Button box = new Button(page, SWT.CHECK);
        box.setText(text);
        box.setSelection(isTicked);
        return box;
    }

    @Override
    public boolean performOk() {
        try {
            ModelBuilder.setGenerates(project(), requireNonNull(generates).getSelection());
            HeddleNature.set(project(), requireNonNull(checks).getSelection());
            return true;
        } catch (CoreException | BackingStoreException e) {
            setErrorMessage(e.getMessage());
            return false;
        }
    }
}
