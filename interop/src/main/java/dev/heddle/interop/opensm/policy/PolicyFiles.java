package dev.heddle.interop.opensm.policy;

import dev.heddle.dsl.diagnostic.Diagnostic;
import dev.heddle.dsl.diagnostic.Diagnostics;
import dev.heddle.infiniband.policy.PolicyReader;
import dev.heddle.infiniband.policy.PolicyRules;
import dev.heddle.infiniband.policy.ServedLevels;
import dev.heddle.infiniband.policy.SubnetPolicy;
import dev.heddle.interop.common.ImportResult;
import dev.heddle.plan.FabricPlan;
import dev.heddle.rule.ProblemSite;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The partitions.conf and the qos-policy.conf of one subnet, to check or to import. There must be at least one of them. */
public record PolicyFiles(Optional<Path> partitions, Optional<Path> qosPolicy) {
    /** The lanes and the fabric that the files are for need not be known. */
    public List<Diagnostic> check(ServedLevels levels, Optional<FabricPlan> fabric) throws IOException {
        Diagnostics diagnostics = new Diagnostics();
        read(false, diagnostics)
                .ifPresent(draft -> draft.check(
                        (declared, site) -> fabric.ifPresentOrElse(
                                plan -> PolicyRules.checkLinks(
                                        new SubnetPolicy(declared, levels, plan.network(), plan.identities(), site),
                                        plan.subnet().orElseThrow().hardware(),
                                        site),
                                () -> PolicyReader.read(declared, levels, site)),
                        diagnostics::add));
        return diagnostics.sorted();
    }

    public ImportResult toModel() throws IOException {
        Diagnostics diagnostics = new Diagnostics();
        Optional<PolicyDraft> read = read(true, diagnostics);
        read.ifPresent(draft ->
                draft.check((declared, site) -> PolicyReader.read(declared, ServedLevels.ANY, site), diagnostics::add));
        return new ImportResult(
                read.filter(any -> !diagnostics.hasErrors()).map(draft -> PolicyTemplates.model(files(), draft)),
                diagnostics.sorted());
    }

    private List<Path> files() {
        return Stream.of(partitions, qosPolicy).flatMap(Optional::stream).toList();
    }

    /** Empty if OpenSM would refuse either file. */
    private Optional<PolicyDraft> read(boolean importing, Diagnostics diagnostics) throws IOException {
        PolicyText members = partitions.isEmpty()
                ? null
                : new PolicyText(partitions.get(), PartitionsReader.CONSEQUENCE, importing, diagnostics);
        PolicyText rules = qosPolicy.isEmpty()
                ? null
                : new PolicyText(qosPolicy.get(), QosPolicyParser.CONSEQUENCE, importing, diagnostics);
        PolicyDraft draft = new PolicyDraft(
                Objects.requireNonNullElse(rules, members).source.place(0, 0));
        Optional<Collection<PartitionsReader.Definition>> defined = Optional.ofNullable(members)
                .flatMap(file -> ProblemSite.attempt(new PartitionsReader(file, draft)::read));
        return ProblemSite.attempt(() -> {
                    Optional.ofNullable(rules).ifPresent(file -> new QosPolicyReader(file, draft, defined).read());
                    return draft;
                })
                .filter(any -> members == null || defined.isPresent());
    }
}
