package dev.heddle.engine.flit;

import dev.heddle.engine.Engine;
import dev.heddle.engine.PreparedFabric;
import dev.heddle.engine.RunState;
import dev.heddle.engine.flit.state.FlitFabric;
import dev.heddle.engine.flit.state.SwitchDesign;
import dev.heddle.routing.Routing;
import dev.heddle.throttle.FabricScale;
import dev.heddle.topology.Network;
import dev.heddle.workload.traffic.SourceContext;

/** A flit fabric as an experiment runs it. It needs no preparation for a particular traffic. */
public record PreparedFlitFabric(FlitFabric fabric) implements PreparedFabric {
    @Override
    public Network network() {
        return fabric.network();
    }

    @Override
    public Routing routing() {
        return fabric.routing();
    }

    @Override
    public SourceContext sourceContext() {
        return SourceContext.FLITS;
    }

    @Override
    public Engine start(RunState runState, int threads) {
        return FlitEngine.start(fabric, runState, threads);
    }

    @Override
    public FabricScale scale() {
        SwitchDesign design = fabric.design();
        return FabricScale.of(
                network(), fabric.latency(), design.delays().throughSwitch(), design.channels(), design.buffer());
    }
}
