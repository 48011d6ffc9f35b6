package dev.heddle.eclipse;

import static java.util.Objects.requireNonNull;

import java.util.stream.Stream;
import org.eclipse.core.resources.ICommand;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.IProjectDescription;
import org.eclipse.core.resources.IProjectNature;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.runtime.CoreException;
import org.jspecify.annotations.Nullable;

/** Marks a project whose models {@link ModelBuilder} checks. */
public final class HeddleNature implements IProjectNature {
    static final String ID = "dev.heddle.nature";

    private @Nullable IProject project;

    static boolean isOn(IProject project) {
        try {
            return project.hasNature(ID);
        } catch (CoreException closed) {
            return false;
        }
    }

    static void set(IProject project, boolean on) throws CoreException {
        IProjectDescription description = project.getDescription();
        description.setNatureIds(Stream.concat(
                        Stream.of(description.getNatureIds()).filter(id -> !id.equals(ID)),
                        Stream.of(ID).filter(any -> on))
                .toArray(String[]::new));
        project.setDescription(description, null);
    }

    @Override
    public void configure() throws CoreException {
        setBuilder(true);
    }

    @Override
    public void deconfigure() throws CoreException {
        setBuilder(false);
        getProject().deleteMarkers(Markers.TYPE, false, IResource.DEPTH_INFINITE);
    }

    private void setBuilder(boolean on) throws CoreException {
        IProjectDescription description = getProject().getDescription();
        ICommand builder = description.newCommand();
        builder.setBuilderName(ModelBuilder.ID);
        description.setBuildSpec(Stream.concat(
                        Stream.of(description.getBuildSpec())
                                .filter(other -> !other.getBuilderName().equals(ModelBuilder.ID)),
                        Stream.of(builder).filter(any -> on))
                .toArray(ICommand[]::new));
        getProject().setDescription(description, null);
    }

    @Override
    public IProject getProject() {
        return requireNonNull(project);
    }

    @Override
    public void setProject(IProject own) {
        project = own;
    }
}
