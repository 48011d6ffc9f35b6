package dev.heddle.dsl.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heddle.value.TextFiles;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import org.eclipse.emf.common.util.URI;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.emf.ecore.resource.ResourceSet;
import org.eclipse.xtext.resource.XtextResource;
import org.eclipse.xtext.resource.XtextResourceSet;

/** Loads model files into a resource set, each once. */
public final class ModelLoader {
    public static final String EXTENSION = ".fabric";
    public static final int MAX_BYTES = 16 << 20;

    /** The least that the parse tree, the EMF objects and the lowered values of a list of links take together. */
    private static final int HEAP_BYTES_PER_TOKEN = 400;

    private ModelLoader() {}

    /** Diagnostics call the file by the path given here. */
    public static XtextResource load(ResourceSet set, Path file) throws IOException {
        Resource loaded = set.getResource(uri(file), false);
        if (loaded != null && loaded.isLoaded()) {
            return (XtextResource) loaded;
        }
        return parse(
                set,
                file,
                file.toString(),
                set.getLoadOptions().get(uri(file)) instanceof String unsaved ? unsaved : read(file));
    }

    /** Refuses at once a model that would fill the heap after a long wait. */
    private static String read(Path file) throws IOException {
        String text = TextFiles.read(file, MAX_BYTES);
        long most = Runtime.getRuntime().maxMemory() / HEAP_BYTES_PER_TOKEN;
        if (text.length() > most && Token.count(text) > most) {
            throw new IOException(String.format(
                    Locale.ROOT,
                    "cannot read %s: it has more than %,d tokens, which is the limit for a heap of %,d MiB; give Java more with HEDDLE_JAVA_OPTS=-Xmx8g",
                    file,
                    most,
                    Runtime.getRuntime().maxMemory() >> 20));
        }
        return text;
    }

    /** A set that takes the given texts, which an editor has open, in place of their files. */
    public static ResourceSet withOpenFiles(ResourceSet set, Map<Path, String> texts) {
        texts.forEach((file, text) -> set.getLoadOptions().put(uri(file), text));
        return set;
    }

    /** Parses a text that imports nothing. */
    public static XtextResource parse(String text) {
        return parse(new XtextResourceSet(), Path.of("text"), "text", text);
    }

    /** Parses a text as if it stood in the given file. */
    public static XtextResource parse(ResourceSet set, Path file, String label, String text) {
        XtextResource resource = (XtextResource) set.getResourceFactoryRegistry()
                .getFactory(URI.createURI("any" + EXTENSION))
                .createResource(uri(file));
        set.getResources().add(resource);
        ModelLocations.label(resource, label);
        try {
            resource.load(
                    new ByteArrayInputStream(text.getBytes(UTF_8)),
                    Map.of(XtextResource.OPTION_ENCODING, UTF_8.name()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return resource;
    }

    /** A file that a model names, relative to that model; as a short path if the model was given by one. */
    public static Path sibling(Resource model, String path) {
        Path given = Path.of(ModelLocations.source(model).name());
        return (uri(given).equals(model.getURI()) ? given : path(model))
                .resolveSibling(path)
                .normalize();
    }

    public static Path path(Resource resource) {
        return Path.of(
                resource.getURI().isFile()
                        ? resource.getURI().toFileString()
                        : resource.getURI().toString());
    }

    private static URI uri(Path file) {
        return URI.createFileURI(file.toAbsolutePath().normalize().toString());
    }
}
