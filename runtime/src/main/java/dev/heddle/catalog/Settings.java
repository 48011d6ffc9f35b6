package dev.heddle.catalog;

import dev.heddle.value.Value;
import java.util.Optional;

/** A checked block or argument list, read through the parameters that describe it. */
public record Settings(Value.Block block) {
    public static final Settings EMPTY = new Settings(Value.Block.of());

    /** For a parameter that is required or has a default. */
    public <T> T get(Parameter<T> parameter) {
        return find(parameter).orElseThrow();
    }

    public <T> Optional<T> find(Parameter<T> parameter) {
        return block.find(parameter.name()).map(parameter.type()::decode);
    }

    public boolean has(Parameter<?> parameter) {
        return block.find(parameter.name()).isPresent();
    }
}
