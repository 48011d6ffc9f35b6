package dev.heddle.eclipse;

import dev.heddle.dsl.diagnostic.Diagnostic;
import java.util.List;
import java.util.Map;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IMarker;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.runtime.CoreException;

/** Diagnostics as the markers of a file. The editor and the builder keep the same ones, so none shows twice. */
final class Markers {
    static final String TYPE = "dev.heddle.finding";

    private Markers() {}

    static void replace(IFile file, List<Diagnostic> diagnostics) throws CoreException {
        file.deleteMarkers(TYPE, false, IResource.DEPTH_ZERO);
        for (Diagnostic found : diagnostics) {
            file.createMarker(
                    TYPE,
                    Map.of(
                            IMarker.SEVERITY,
                            found.isError() ? IMarker.SEVERITY_ERROR : IMarker.SEVERITY_WARNING,
                            IMarker.MESSAGE,
                            found.fullMessage() + " [" + found.rule() + "]",
                            IMarker.LINE_NUMBER,
                            found.place().line(),
                            IMarker.CHAR_START,
                            found.place().offset(),
                            IMarker.CHAR_END,
                            found.place().end().offset()));
        }
    }
}
