package dev.heddle.plan;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.heddle.catalog.Settings;
import dev.heddle.configuration.Configuration;
import dev.heddle.configuration.FabricSchema;
import dev.heddle.layout.LayoutSchema;
import dev.heddle.rule.Problem;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.RejectedException;
import dev.heddle.rule.Rule;
import dev.heddle.value.Json;
import dev.heddle.value.Value;
import dev.heddle.value.ValueJson;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.stream.Collectors;

/** What searches have found, and what can be checked before they have. Safe across threads. */
public final class SearchResults {
    /** The rules whose verdict depends on which switches are linked, or by how long a cable. */
    static final Set<Rule> OF_LINKS = EnumSet.of(
            Rule.PARTITION,
            Rule.TOO_FEW_CHANNELS,
            Rule.TOO_FEW_LANES,
            Rule.CREDIT_LOOP,
            Rule.DEADLINE_NOT_MET,
            Rule.LINK_OVERLOAD,
            Rule.RESERVATION_REFUSED,
            Rule.NO_SUCH_LINK,
            Rule.ALREADY_FAILED,
            Rule.ROUTING_CANNOT_SURVIVE,
            Rule.FAULT_BREAKS_GUARANTEE,
            Rule.SINGLE_POINT_OF_FAILURE,
            Rule.CABLE_REACH,
            Rule.UNCHECKED);

    private static final String ORBITS = "orbits";
    private static final String LAYOUT = "layout";

    private final Map<DesignSearch, DesignSearch.Found> found = new ConcurrentHashMap<>();

    public DesignSearch run(DesignSearch search, DoubleConsumer progress) {
        found.put(search, search.run(progress));
        return search;
    }

    /** What a search has found, as JSON; empty if it failed. */
    public Optional<String> toJson(DesignSearch search) {
        return Optional.ofNullable(found.get(search))
                .filter(result -> result.problems().isEmpty())
                .map(result -> {
                    ObjectNode json = Configuration.versionedJson();
                    result.orbits().ifPresent(orbits -> json.put(ORBITS, orbits));
                    result.layout().ifPresent(layout -> json.set(LAYOUT, ValueJson.toJson(layout)));
                    return Json.write(json);
                });
    }

    /** Takes what {@link #toJson} gave in place of running the search. Returns false if it is not whole. */
    public boolean restore(DesignSearch search, JsonNode json) {
        Optional<String> orbits = Optional.ofNullable(json.path(ORBITS).textValue());
        Optional<Value.Block> layout = Optional.ofNullable(json.get(LAYOUT))
                .map(ValueJson::fromJson)
                .filter(Value.Block.class::isInstance)
                .map(Value.Block.class::cast);
        boolean isWhole = orbits.isPresent() == search.graph().isPresent()
                && layout.isPresent() == search.placed().isPresent();
        if (isWhole) {
            found.put(search, new DesignSearch.Found(orbits, layout, List.of()));
        }
        return isWhole;
    }

    /** One after another, on this thread. */
    public void runAll(List<DesignSearch> searches) {
        searches.forEach(search -> run(search, share -> {}));
    }

    /** The parts of a configuration with what their search found written in, or as they are if it has not run. */
    Settings complete(Settings parts, ProblemSite root) {
        DesignSearch.Found finding =
                DesignSearch.of(NetworkSpec.of(parts)).map(found::get).orElse(null);
        if (finding == null) {
            return parts;
        }
        if (!finding.problems().isEmpty()) {
            root.adopt(finding.problems());
            throw new RejectedException();
        }
        Value.Block linked = finding.orbits()
                .map(orbits -> NetworkSpec.withOrbits(parts.block(), orbits))
                .orElse(parts.block());
        return new Settings(finding.layout()
                .map(layout -> NetworkSpec.withLayout(linked, layout))
                .orElse(linked));
    }

    /**
     * Applies rules to a network. While it awaits a search they see a stand-in, so what they say of its links is
     * dropped, and a warning says so.
     */
    static void apply(NetworkSpec spec, ProblemSite root, Consumer<ProblemSite> rules) {
        if (!spec.awaitsSearch()) {
            rules.accept(root);
            return;
        }

        ProblemSite own = ProblemSite.root();
        ProblemSite.attempt(() -> {
            rules.accept(own);
            return own;
        });
        List<Problem> certain = own.problems().stream()
                .filter(problem -> !OF_LINKS.contains(problem.rule()))
                .toList();
        root.adopt(certain);
        if (certain.stream().anyMatch(Problem::isError)) {
            throw new RejectedException();
        }
        boolean ofGraph = spec.wantedGraph().isPresent();
        (ofGraph
                        ? FabricSchema.TOPOLOGY.in(FabricSchema.SETTINGS.in(Configuration.FABRIC.in(root)))
                        : LayoutSchema.PLACEMENT.in(NetworkSpec.layoutSite(root)))
                .report(
                        Rule.AWAITS_SEARCH,
                        OF_LINKS.stream()
                                .filter(rule -> rule != Rule.UNCHECKED)
                                .map(Rule::toString)
                                .collect(Collectors.joining(
                                        ", ",
                                        "the " + (ofGraph ? "graph" : "placement")
                                                + " is not searched for here, which leaves these rules unchecked: ",
                                        "")),
                        "`heddle generate` and `run` search, and then check them");
    }
}
