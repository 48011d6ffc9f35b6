package dev.heddle.catalog;

import dev.heddle.api.extension.Extension;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.value.Quantity;
import dev.heddle.value.Unit;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes entries of the {@link Extension}s on the class path. */
public final class ExtensionLoader {
    /** An extension has answered one question in two ways. The message says which. */
    public static final class Unrepeatable extends RuntimeException {
        private static final long serialVersionUID = 1L;

        public Unrepeatable(String difference) {
            super(difference);
        }
    }

    private ExtensionLoader() {}

    /** Throws {@link ServiceConfigurationError} if one cannot be loaded or is badly named */
    public static <T, E extends Extension> CatalogFamily<T> added(
            CatalogFamily<T> builtIn, Class<E> kind, BiFunction<E, Map<String, Double>, T> adapter) {
        return withEntries(
                builtIn,
                kind,
                extension -> entry(extension, extension.name(), (given, numbers) -> adapter.apply(extension, numbers)));
    }

    /** The same for extensions that take more than their own numbers. */
    public static <T, E extends Extension> CatalogFamily<T> withEntries(
            CatalogFamily<T> builtIn, Class<E> kind, Function<E, CatalogEntry<T>> entry) {
        Map<String, CatalogEntry<T>> entries = new LinkedHashMap<>();
        builtIn.entries().forEach(own -> entries.put(own.name(), own));
        Set<String> added = new HashSet<>();
        for (E extension : ServiceLoader.load(kind)) {
            if (!extension.name().matches(ValueTypes.IDENTIFIER) || !added.add(extension.name())) {
                throw new ServiceConfigurationError(
                        "%s needs a name of its own, made of letters, digits and underscores, not `%s`"
                                .formatted(extension.getClass().getName(), extension.name()));
            }
            entries.put(extension.name(), entry.apply(extension));
        }
        return new CatalogFamily<>(builtIn.noun(), List.copyOf(entries.values()));
    }

    /** The factory gets all the arguments, and the extension's own by name. Those follow the leading ones. */
    public static <T> CatalogEntry<T> entry(
            Extension extension,
            String example,
            BiFunction<Settings, Map<String, Double>, T> factory,
            Parameter<?>... leading) {
        List<Parameter<Double>> parameters = extension.arguments().stream()
                .map(argument -> Parameter.of(
                        argument.name(),
                        QuantityTypes.real(argument.least(), argument.most(), Unit.NONE),
                        Quantity.of(argument.byDefault(), Unit.NONE),
                        argument.summary()))
                .toList();
        return CatalogEntry.of(
                example,
                extension.summary(),
                given -> factory.apply(
                        given, parameters.stream().collect(Collectors.toUnmodifiableMap(Parameter::name, given::get))),
                Stream.concat(Stream.of(leading), parameters.stream()).toArray(Parameter<?>[]::new));
    }

    /** Calls a user's code, and reports its failure as a mismatch at the place that names it. */
    public static <T> T call(Extension extension, Supplier<T> code, Rule mismatch, ProblemSite site) {
        try {
            return code.get();
        } catch (Unrepeatable e) {
            throw site.reject(
                    mismatch,
                    "`%s` answers differently when it is asked again: %s".formatted(extension.name(), e.getMessage()),
                    "an answer may depend only on the question, the fabric and the arguments; take any seed as an argument");
        } catch (IllegalArgumentException e) {
            throw site.reject(
                    mismatch, "`%s` does not fit this fabric: %s".formatted(extension.name(), e.getMessage()), "");
        } catch (RuntimeException e) {
            throw site.reject(
                    mismatch,
                    "`%s` failed with %s".formatted(extension.name(), e),
                    "its code is " + extension.getClass().getName());
        }
    }
}
