package dev.heddle.interop.opensm;

import dev.heddle.dsl.diagnostic.Diagnostics;
import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.interop.opensm.options.OpenSmOptions;
import dev.heddle.interop.opensm.options.OptionLine;
import dev.heddle.routing.opensm.OpenSmEngine;
import dev.heddle.rule.Rule;
import dev.heddle.topology.NodeIdentities;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Prints {@code routing_engine} and {@code root_guid_file} as a param that holds a routing. */
final class EngineImport {
    /** Options that change the tables of minhop, updn, ftree or sssp, and that the routing {@code opensm} lacks. */
    private static final List<String> LEFT_OUT = List.of(
            "avoid_throttled_links",
            "cn_guid_file",
            "connect_roots",
            "dimn_ports_file",
            "guid_routing_order_file",
            "hop_weights_file",
            "ids_guid_file",
            "io_guid_file",
            "max_reverse_hops",
            "port_prof_ignore_file",
            "port_profile_switch_nodes",
            "port_search_ordering_file",
            "port_shifting",
            "quasi_ftree_indexing",
            "scatter_ports",
            "use_ucast_cache");

    private final OpenSmOptions options;
    private final Diagnostics diagnostics;

    EngineImport(OpenSmOptions options, Diagnostics diagnostics) {
        this.options = options;
        this.diagnostics = diagnostics;
    }

    /** Empty if the file names no engine, or first one that Heddle does not compute. */
    Optional<String> print(Path file) {
        List<SourceLocation> words = RoutingEngineRules.listed(options).toList();
        List<OpenSmEngine> engines = words.stream()
                .map(word -> OpenSmEngine.named(word.text()))
                .takeWhile(Optional::isPresent)
                .map(Optional::orElseThrow)
                .toList();
        words.stream()
                .skip(engines.size())
                .findFirst()
                .ifPresent(word -> diagnostics.report(
                        Rule.IMPORT_CAVEAT,
                        word,
                        "`opensm(...)` has no `" + word.text() + "`, so "
                                + (engines.isEmpty()
                                        ? "the routing is left out"
                                        : "its list ends here, with `minhop` as the last resort"),
                        "`routing = tables(\"opensm-lfts.dump\")` takes the tables of any engine"));
        if (engines.isEmpty()) {
            return Optional.empty();
        }
        LEFT_OUT.stream()
                .flatMap(key -> options.find(key).stream())
                .filter(line -> !options.inForce(line.name()).orElse("").matches("FALSE|0|0x0+"))
                .forEach(line -> diagnostics.report(
                        Rule.IMPORT_CAVEAT,
                        line.key(),
                        "this option changes the routes, and is left out",
                        "`routing = tables(\"opensm-lfts.dump\")` takes the real tables"));
        boolean hasRoots = engines.stream().anyMatch(OpenSmEngine::hasRoots);
        return Optional.of(OpenSmTemplates.routing(file, engines, hasRoots ? roots(file) : List.of()));
    }

    private List<String> roots(Path file) {
        Optional<OptionLine> option = options.find("root_guid_file");
        List<String> guids =
                option.flatMap(new GuidFiles(options, file, new Findings())::read).orElse(Set.of()).stream()
                        .map(NodeIdentities::format)
                        .sorted()
                        .toList();
        option.filter(any -> guids.isEmpty())
                .ifPresent(line -> diagnostics.report(
                        Rule.IMPORT_CAVEAT,
                        line.place(),
                        "no GUIDs can be read from this file here, so the roots are left out",
                        "put a copy of it beside " + file.getFileName() + ", or add `roots = ...` to the routing"));
        return guids;
    }
}
