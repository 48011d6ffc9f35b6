package dev.heddle.dsl;

import dev.heddle.dsl.diagnostic.Diagnostic;
import dev.heddle.dsl.formatting.ModelFormatter;
import dev.heddle.dsl.syntax.ModelLoader;
import dev.heddle.dsl.syntax.SyntaxErrors;
import dev.heddle.value.TextFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.eclipse.xtext.resource.XtextResource;
import org.eclipse.xtext.resource.XtextResourceSet;

/** The standard layout of one model file, or the syntax error that keeps it from having one. */
public record FileFormatting(Path file, String original, Optional<String> formatted, List<Diagnostic> errors) {
    public static FileFormatting of(Path file) throws IOException {
        String text = TextFiles.readWithMark(file, ModelLoader.MAX_BYTES);
        XtextResource model = ModelLoader.parse(
                HeddleStandaloneSetup.injector().getInstance(XtextResourceSet.class), file, file.toString(), text);
        return new FileFormatting(
                file,
                text,
                ModelFormatter.format(model),
                SyntaxErrors.first(model).stream().toList());
    }

    public boolean changesFile() {
        return formatted.filter(text -> !text.equals(original)).isPresent();
    }

    public void write() throws IOException {
        TextFiles.rewrite(file, formatted.orElseThrow());
    }
}
