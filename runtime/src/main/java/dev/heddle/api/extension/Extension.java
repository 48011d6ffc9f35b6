package dev.heddle.api.extension;

import java.util.List;

/** A word that a user adds to the catalog. It hides a built-in one of the same name, so no release can break it. */
public interface Extension {
    /** As a model writes it: letters, digits and underscores. */
    String name();

    /** A sentence, for hovers and {@code heddle explain}. */
    String summary();

    default List<Argument> arguments() {
        return List.of();
    }

    /** A plain number that a model may give. The bounds are inclusive. */
    record Argument(String name, double least, double most, double byDefault, String summary) {}
}
