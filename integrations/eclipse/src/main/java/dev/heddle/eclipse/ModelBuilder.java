package dev.heddle.eclipse;

import static java.util.Objects.requireNonNull;

import dev.heddle.dsl.diagnostic.Diagnostic;
import dev.heddle.dsl.ide.BackgroundChecker;
import dev.heddle.dsl.ide.EditedFile;
import dev.heddle.dsl.syntax.ModelLoader;
import dev.heddle.dsl.syntax.Statement;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IFolder;
import org.eclipse.core.resources.IMarker;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.IResourceDelta;
import org.eclipse.core.resources.IncrementalProjectBuilder;
import org.eclipse.core.resources.ProjectScope;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.OperationCanceledException;
import org.eclipse.core.runtime.Status;
import org.eclipse.core.runtime.SubMonitor;
import org.eclipse.core.runtime.preferences.IEclipsePreferences;
import org.jspecify.annotations.Nullable;
import org.osgi.service.prefs.BackingStoreException;

/** Checks the models of a project that a change may concern, and generates their configurations if the project asks for it. */
public final class ModelBuilder extends IncrementalProjectBuilder {
    static final String ID = "dev.heddle.builder";
    static final String GENERATED = "heddle-gen";

    private static final String PREFERENCES = "dev.heddle";
    private static final String GENERATE = "generate";
    private static final int POLL_MILLIS = 100;

    static boolean generates(IProject project) {
        return new ProjectScope(project).getNode(PREFERENCES).getBoolean(GENERATE, false);
    }

    static void setGenerates(IProject project, boolean on) throws BackingStoreException {
        IEclipsePreferences preferences = new ProjectScope(project).getNode(PREFERENCES);
        preferences.putBoolean(GENERATE, on);
        preferences.flush();
    }

    /** Within one of Heddle's output folders, the folder of a model. */
    static IFolder outputOf(IFile model, String output) {
        return model.getProject()
                .getFolder(output)
                .getFolder(model.getProjectRelativePath().removeFileExtension());
    }

    private static boolean isOutput(IResource resource) {
        return resource.isDerived()
                || List.of(GENERATED, ModelRun.RESULTS)
                        .contains(resource.getProjectRelativePath().toString());
    }

    @Override
    protected IProject[] build(int kind, @Nullable Map<String, String> arguments, IProgressMonitor monitor)
            throws CoreException {
        IResourceDelta delta = kind == FULL_BUILD ? null : getDelta(getProject());
        Set<IResource> changed = new HashSet<>();
        if (delta != null) {
            delta.accept(change -> {
                if (change.getResource() instanceof IFile file
                        && (change.getKind() != IResourceDelta.CHANGED
                                || (change.getFlags() & IResourceDelta.CONTENT) != 0)) {
                    changed.add(file);
                }
                return !isOutput(change.getResource());
            });
        }
        boolean concernsAll = delta == null
                || changed.stream().anyMatch(file -> file.getName().equals(PREFERENCES + ".prefs"));
        List<IFile> models = new ArrayList<>();
        getProject().accept(resource -> {
            if (resource instanceof IFile file
                    && file.getName().endsWith(ModelLoader.EXTENSION)
                    && file.getLocation() != null
                    && (concernsAll || changed.contains(file) || (!changed.isEmpty() && namesFiles(file)))) {
                models.add(file);
            }
            return !isOutput(resource);
        });
        SubMonitor progress = SubMonitor.convert(monitor, "Checking models", models.size());
        for (IFile model : models) {
            progress.subTask(model.getName());
            build(model, progress.split(1));
        }
        return new IProject[0];
    }

    /** A model can name an import or a trace only in quotes. */
    private static boolean namesFiles(IFile model) throws CoreException {
        try (InputStream contents = model.getContents(true)) {
            return new String(contents.readNBytes(ModelLoader.MAX_BYTES), StandardCharsets.UTF_8).contains("\"");
        } catch (IOException e) {
            throw new CoreException(Status.error("Heddle could not read " + model.getName(), e));
        }
    }

    private void build(IFile model, IProgressMonitor monitor) throws CoreException {
        Path path = model.getLocation().toFile().toPath();
        List<Diagnostic> findings = new ArrayList<>();
        BackgroundChecker checker = new BackgroundChecker(path);
        CompletableFuture<Void> check = checker.inFull(Map.of(), findings::addAll);
        while (!check.thenApply(any -> true)
                .completeOnTimeout(false, POLL_MILLIS, TimeUnit.MILLISECONDS)
                .exceptionally(failure -> true)
                .join()) {
            if (monitor.isCanceled()) {
                checker.cancel();
                forgetLastBuiltState();
                throw new OperationCanceledException();
            }
        }
        try {
            check.join();
            Markers.replace(model, findings);
            if (generates(getProject()) && findings.stream().noneMatch(Diagnostic::isError) && hasStudies(path)) {
                generate(model, monitor);
            }
        } catch (CompletionException e) {
            markFailure(model, String.valueOf(requireNonNull(e.getCause()).getMessage()));
        }
    }

    private static boolean hasStudies(Path model) {
        Statement root = EditedFile.of(model, Map.of()).root();
        return Stream.of("experiment", "layout", "queue")
                .flatMap(root::all)
                .findAny()
                .isPresent();
    }

    private static void generate(IFile model, IProgressMonitor monitor) throws CoreException {
        StringBuilder printed = new StringBuilder();
        if (HeddleProcess.run("generate", model, outputOf(model, GENERATED), printed::append, monitor) != 0
                && !monitor.isCanceled()) {
            markFailure(model, printed.toString().strip());
        }
    }

    private static void markFailure(IFile model, String message) throws CoreException {
        model.createMarker(Markers.TYPE, Map.of(IMarker.SEVERITY, IMarker.SEVERITY_ERROR, IMarker.MESSAGE, message));
    }

    @Override
    protected void clean(IProgressMonitor monitor) throws CoreException {
        getProject().deleteMarkers(Markers.TYPE, false, IResource.DEPTH_INFINITE);
    }
}
