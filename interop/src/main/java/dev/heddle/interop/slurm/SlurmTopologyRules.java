package dev.heddle.interop.slurm;

import dev.heddle.dsl.diagnostic.Diagnostic;
import dev.heddle.dsl.diagnostic.Diagnostics;
import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.dsl.diagnostic.SourceText;
import dev.heddle.interop.common.LineErrors;
import dev.heddle.rule.NameList;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Severity;
import dev.heddle.value.TextFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Checks a topology.conf. The errors are what stops slurmctld (switch_record.c of Slurm's tree plug-in). */
public final class SlurmTopologyRules {
    private static final int MAX_BYTES = 16 << 20;

    private final Diagnostics diagnostics = new Diagnostics();
    private final LineErrors errors = new LineErrors(diagnostics);
    private final SlurmTopologyReader reader = new SlurmTopologyReader(diagnostics, errors);
    private final Map<String, SlurmTopologyReader.Entry> switches;

    private SlurmTopologyRules(SourceText source) {
        switches = reader.read(source);
    }

    public static List<Diagnostic> check(Path file) throws IOException {
        SlurmTopologyRules rules =
                new SlurmTopologyRules(new SourceText(file.toString(), TextFiles.read(file, MAX_BYTES)));
        return ProblemSite.attempt(rules::check).orElseGet(rules.diagnostics::sorted);
    }

    /** A line that cannot be read may be the one that defines a switch, so the tree is checked only when all can. */
    private List<Diagnostic> check() {
        Set<String> nodes = checkLeaves();
        errors.rejectIfAny();
        switches.values().forEach(this::checkChildren);
        checkCycles();
        errors.rejectIfAny();
        if (!reader.includesOthers()) {
            checkTop(nodes.size());
        }
        return diagnostics.sorted();
    }

    /** Returns all nodes. */
    private Set<String> checkLeaves() {
        Map<String, String> leafOfNode = new HashMap<>();
        for (SlurmTopologyReader.Entry leaf : switches.values()) {
            List<String> shared = leaf.nodes().stream()
                    .distinct()
                    .filter(node -> leafOfNode.putIfAbsent(node, leaf.name()) != null)
                    .toList();
            if (!shared.isEmpty()) {
                warn(
                        leaf.place(),
                        "%s %s under the leaf %s, and also under %s"
                                .formatted(
                                        SlurmHostList.compress(shared),
                                        shared.size() == 1 ? "is" : "are",
                                        leaf.name(),
                                        NameList.of(shared.stream()
                                                .map(leafOfNode::get)
                                                .distinct()
                                                .toList())),
                        "Slurm may count such a node more than once; list it under one leaf");
            }
        }
        return leafOfNode.keySet();
    }

    private void checkChildren(SlurmTopologyReader.Entry parent) {
        List<String> unknown = parent.switches().stream()
                .filter(child -> !switches.containsKey(child))
                .distinct()
                .toList();
        if (!unknown.isEmpty() && !reader.includesOthers()) {
            errors.add(
                    Rule.BAD_SLURM_TOPOLOGY,
                    parent.place(),
                    "no line defines the %s %s"
                            .formatted(unknown.size() == 1 ? "switch" : "switches", SlurmHostList.compress(unknown)),
                    "each needs a `SwitchName`, in the same case and with the same leading zeros");
        }
        if (parent.nodes().isEmpty() && parent.switches().isEmpty()) {
            warn(
                    parent.place(),
                    parent.name() + " has neither `Nodes` nor `Switches`",
                    "older versions of Slurm refuse that");
        }
    }

    private Stream<SlurmTopologyReader.Entry> children(SlurmTopologyReader.Entry parent) {
        return parent.switches().stream().distinct().flatMap(name -> Stream.ofNullable(switches.get(name)));
    }

    /** Takes away the switches that have no parent left, in O(children). Those that stay are in a cycle, or below one. */
    private void checkCycles() {
        Map<String, Integer> parents = new HashMap<>();
        switches.values().stream()
                .flatMap(this::children)
                .forEach(child -> parents.merge(child.name(), 1, Integer::sum));
        Deque<SlurmTopologyReader.Entry> open = new ArrayDeque<>(tops());
        while (!open.isEmpty()) {
            children(open.remove())
                    .filter(child -> parents.merge(child.name(), -1, Integer::sum) == 0)
                    .forEach(open::add);
        }
        List<SlurmTopologyReader.Entry> left = switches.values().stream()
                .filter(entry -> !entry.switches().isEmpty() && parents.getOrDefault(entry.name(), 0) > 0)
                .toList();
        if (!left.isEmpty()) {
            errors.add(
                    Rule.BAD_SLURM_TOPOLOGY,
                    left.get(0).place(),
                    "the switches are no tree: a cycle leads to " + names(left),
                    "`Switches` lists only those below a switch");
        }
    }

    private List<SlurmTopologyReader.Entry> tops() {
        Set<String> below = switches.values().stream()
                .flatMap(entry -> entry.switches().stream())
                .collect(Collectors.toSet());
        return switches.values().stream()
                .filter(entry -> !below.contains(entry.name()))
                .toList();
    }

    private void checkTop(int nodes) {
        List<SlurmTopologyReader.Entry> tops = tops();
        if (tops.size() > 1 && tops.stream().noneMatch(top -> nodesBelow(top) == nodes)) {
            // The whole line may have a warning already, and a rule speaks once at a place.
            warn(
                    tops.get(0).place().part(0, "SwitchName".length()),
                    "no switch has all nodes below it; the highest are " + names(tops),
                    "a job runs only on nodes below one switch; if they are connected, add a switch above these");
        }
    }

    private int nodesBelow(SlurmTopologyReader.Entry top) {
        Set<String> nodes = new HashSet<>();
        Set<String> seen = new HashSet<>();
        for (Deque<SlurmTopologyReader.Entry> open = new ArrayDeque<>(List.of(top)); !open.isEmpty(); ) {
            nodes.addAll(open.element().nodes());
            children(open.remove()).filter(child -> seen.add(child.name())).forEach(open::add);
        }
        return nodes.size();
    }

    private static String names(List<SlurmTopologyReader.Entry> entries) {
        return NameList.of(entries.stream().map(SlurmTopologyReader.Entry::name).toList());
    }

    private void warn(SourceLocation place, String message, String hint) {
        diagnostics.add(new Diagnostic(Rule.BAD_SLURM_TOPOLOGY, Severity.WARNING, place, message, hint));
    }
}
