package dev.heddle.dsl.ide;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.catalog.Parameter;
import java.util.List;
import java.util.Optional;

/**
 * The call around an offset.
 *
 * @param active the index of the argument being typed; past the last if there is none
 */
public record CallSignature(CatalogEntry<?> entry, int active) {
    public static Optional<CallSignature> at(EditedFile edited, int offset) {
        return CursorContext.at(edited, offset).frames().stream()
                .flatMap(frame -> frame.call.stream().map(entry -> {
                    List<Parameter<?>> arguments = entry.arguments().parameters();
                    return new CallSignature(
                            entry, frame.parameter.map(arguments::indexOf).orElse(arguments.size()));
                }))
                .findFirst();
    }

    public String label() {
        return entry.name() + "(" + String.join(", ", entry.arguments().names()) + ")";
    }
}
