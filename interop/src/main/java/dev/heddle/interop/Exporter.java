package dev.heddle.interop;

import dev.heddle.dsl.UsageException;
import dev.heddle.interop.graph.GraphExport;
import dev.heddle.interop.ibsim.IbsimExport;
import dev.heddle.interop.opensm.ForwardingTablesExport;
import dev.heddle.interop.opensm.OpenSmExport;
import dev.heddle.interop.plan.BillExport;
import dev.heddle.interop.plan.CableList;
import dev.heddle.interop.slurm.SlurmTopologyExport;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The kinds of file that {@code heddle export} writes. A new exporter is one entry here. */
public enum Exporter {
    OPENSM,
    IBSIM,
    TABLES,
    SLURM,
    EDGES,
    DOT,
    CABLES,
    BILL,
    SVG;

    /** Returns the files written. */
    public List<Path> write(ExportRequest request) throws IOException {
        if (this != SVG && request.colour().isPresent()) {
            throw new UsageException("--colour is for svg", "");
        }
        return switch (this) {
            case SVG -> request.writeDiagrams();
            case OPENSM -> request.writeEachFabric(new OpenSmExport());
            case IBSIM -> request.writeEachFabric(new IbsimExport());
            case TABLES -> request.writeEachFabric(new ForwardingTablesExport());
            case SLURM -> request.writeEachFabric(new SlurmTopologyExport());
            case EDGES ->
                request.writeEachGraph(fabric -> new GraphExport(fabric, request.withHosts()).edges(), "edges");
            case DOT -> request.writeEachGraph(fabric -> new GraphExport(fabric, request.withHosts()).dot(), "dot");
            case CABLES ->
                request.writeEachLayout(layout -> CableList.csv(layout, request.withHosts()), Optional.empty());
            case BILL -> request.writeEachLayout(BillExport::csv, Optional.of("bill.csv"));
        };
    }
}
