package dev.heddle.dsl.scoping;

import com.google.common.collect.Lists;
import dev.heddle.configuration.FabricSchema;
import dev.heddle.dsl.model.Fabric;
import dev.heddle.dsl.model.Node;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A fabric with those that it extends. What a later one states replaces what an earlier one does. */
public final class FabricChain {
    private FabricChain() {}

    /** From the first base to the fabric itself. It stops at a name that links to nothing, and before a cycle closes. */
    public static List<Fabric> of(Fabric fabric) {
        Set<Fabric> chain = new LinkedHashSet<>();
        for (Fabric next = fabric; next != null && !next.eIsProxy() && chain.add(next); ) {
            next = next.getBase();
        }
        return Lists.reverse(List.copyOf(chain));
    }

    /** The parts that are in force, each where its key first stood. Those that one owner repeats are all kept, to be refused. */
    public static <O, P> List<P> inForce(List<O> owners, Function<O, List<P>> parts, Function<P, ?> key) {
        if (owners.size() == 1) {
            return parts.apply(owners.get(0));
        }
        Map<Object, List<P>> byKey = new LinkedHashMap<>();
        owners.forEach(owner -> byKey.putAll(parts.apply(owner).stream()
                .collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()))));
        return byKey.values().stream().flatMap(List::stream).toList();
    }

    public static List<Node> nodes(Fabric fabric) {
        return inForce(of(fabric), Fabric::getNodes, node -> String.valueOf(node.getName()));
    }

    public static boolean isInfiniBand(Fabric fabric) {
        return of(fabric).stream()
                .flatMap(one -> one.getSettings().stream())
                .anyMatch(setting -> FabricSchema.STANDARD.name().equals(setting.getKey()));
    }
}
