package dev.heddle.interop.booksim;

import dev.heddle.catalog.Parameter;
import dev.heddle.engine.flit.state.SwitchDesign;
import dev.heddle.value.Quantity;
import dev.heddle.value.Unit;
import dev.heddle.value.Value;
import dev.heddle.value.Value.Field;
import dev.heddle.value.Value.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** BookSim's input-queued router as a {@code switches} block. What equals the default, the same in both, is left out. */
final class RouterImport {
    private static final int MAX_DELAY = 1000;

    private final BookSimSettings settings;
    private final List<Field> fields = new ArrayList<>();

    private RouterImport(BookSimSettings settings) {
        this.settings = settings;
    }

    static Value.Block of(BookSimSettings settings) {
        RouterImport router = new RouterImport(settings);
        router.fields.add(SwitchDesign.CHANNELS.is(settings.quantity(settings.get("num_vcs"), Unit.NONE)));
        router.fields.add(SwitchDesign.BUFFER.is(settings.quantity(settings.get("vc_buf_size"), Unit.FLITS)));
        router.delays();
        router.allocation();
        router.copy("input_speedup", SwitchDesign.INPUT_SPEEDUP, Unit.NONE);
        router.copy("output_speedup", SwitchDesign.OUTPUT_SPEEDUP, Unit.NONE);
        router.copy("internal_speedup", SwitchDesign.INTERNAL_SPEEDUP, Unit.NONE);
        if (settings.get("topology").value().equals("dragonflynew")) {
            router.add(SwitchDesign.INJECTION_CHANNEL, Term.of("random"));
        }
        return new Value.Block(List.copyOf(router.fields));
    }

    private void delays() {
        copy("routing_delay", SwitchDesign.ROUTING_DELAY, Unit.CYCLES);
        copy("vc_alloc_delay", SwitchDesign.CHANNEL_DELAY, Unit.CYCLES);
        copy("sw_alloc_delay", SwitchDesign.SWITCH_DELAY, Unit.CYCLES);
        int traversal =
                settings.whole("st_prepare_delay", 0, MAX_DELAY) + settings.whole("st_final_delay", 0, MAX_DELAY);
        add(
                SwitchDesign.TRAVERSAL_DELAY,
                settings.from(settings.get("st_final_delay"), Quantity.of(traversal, Unit.CYCLES)));
        copy("credit_delay", SwitchDesign.CREDIT_DELAY, Unit.CYCLES);
        add(
                SwitchDesign.PIPELINED,
                new Value.Flag(traversal <= 1 && settings.whole("routing_delay", 0, MAX_DELAY) <= 1));
    }

    private void allocation() {
        add(SwitchDesign.CHANNEL_ALLOCATOR, allocator(settings.get("vc_allocator")));
        add(SwitchDesign.SWITCH_ALLOCATOR, allocator(settings.get("sw_allocator")));
        add(SwitchDesign.WAIT_FOR_TAIL_CREDIT, new Value.Flag(settings.flag("wait_for_tail_credit")));
        add(SwitchDesign.SPECULATIVE, new Value.Flag(settings.flag("speculative")));
        if (settings.flag("speculative")) {
            settings.requireValues(BookSimKeys.FIXED_IF_SPECULATIVE);
        }
        // There is nothing to hold the switch for when every packet is one flit.
        if (settings.flag("hold_switch_for_packet")
                && !settings.get("packet_size").value().equals("1")) {
            throw settings.unsupported(
                    settings.get("hold_switch_for_packet"), "it models only `hold_switch_for_packet = 0`");
        }
    }

    private Value allocator(BookSimAssignment allocator) {
        if (allocator.name().equals("islip")) {
            BookSimAssignment ignored = settings.get("alloc_iters");
            if (allocator.arguments().isEmpty() && !ignored.value().equals("1")) {
                settings.caveat(
                        ignored,
                        "BookSim's router does not pass `alloc_iters` to its allocators, so they make one iteration, as do the model's",
                        "for more, write `" + allocator.key() + " = islip(" + ignored.value() + ")`");
            }
            Quantity iterations = allocator.arguments().isEmpty()
                    ? Quantity.of(1)
                    : settings.quantity(allocator.arguments().get(0), Unit.NONE);
            return iterations.equals(Quantity.of(1))
                    ? Term.of("islip")
                    : Term.of("islip", new Field("iterations", iterations));
        }
        if (!Set.of("separable_input_first", "separable_input_first(round_robin)")
                .contains(allocator.value())) {
            throw settings.unsupported(allocator, "it models `islip` and `separable_input_first`");
        }
        if (!settings.get("arb_type").value().equals("round_robin")) {
            settings.caveat(
                    settings.get("arb_type"),
                    "BookSim's router does not pass `arb_type` to its allocators, so they are round-robin, as are the model's",
                    "");
        }
        return Term.of(allocator.name());
    }

    private void copy(String key, Parameter<?> parameter, Unit unit) {
        add(parameter, settings.quantity(settings.get(key), unit));
    }

    private void add(Parameter<?> parameter, Value value) {
        if (!parameter.fallback().equals(Optional.of(value))) {
            fields.add(parameter.is(value));
        }
    }
}
