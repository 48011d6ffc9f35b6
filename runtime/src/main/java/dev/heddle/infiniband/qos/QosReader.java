package dev.heddle.infiniband.qos;

import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.Settings;
import dev.heddle.infiniband.borrowing.BorrowingThreshold;
import dev.heddle.infiniband.link.InfiniBandStandard;
import dev.heddle.infiniband.qos.Qos.Lane;
import dev.heddle.infiniband.qos.Qos.Level;
import dev.heddle.infiniband.qos.Qos.TableBlock;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.RejectedException;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Spelling;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Resolves the names of a {@code qos}, and applies the rules that need no fabric. */
public final class QosReader {
    private final Settings declared;
    private final ProblemSite site;
    private final List<String> laneNames;

    private QosReader(Settings declared, ProblemSite site) {
        this.declared = declared;
        this.site = site;
        laneNames = declared.get(QosSchema.LANES).stream()
                .map(lane -> lane.get(QosSchema.NAME))
                .toList();
    }

    public static Qos read(Settings declared, ProblemSite site) {
        return new QosReader(declared, site).read();
    }

    private Qos read() {
        if (laneNames.isEmpty() || declared.get(QosSchema.LEVELS).isEmpty()) {
            throw site.reject(
                    Rule.MISSING_PROPERTY,
                    "a qos needs a lane and a level",
                    "for example `lane Data = 0` and `level Default = 0 on Data`");
        }
        Optional<List<Lane>> lanes = ProblemSite.attempt(this::lanes);
        Optional<List<Level>> levels = ProblemSite.attempt(() -> each(QosSchema.LEVELS, this::level));
        Optional<List<TableBlock>> blocks = ProblemSite.attempt(() -> each(QosSchema.ARBITRATIONS, this::block));
        Qos qos = new Qos(
                lanes.orElseThrow(RejectedException::new),
                levels.orElseThrow(RejectedException::new),
                blocks.orElseThrow(RejectedException::new),
                isAuto());
        ProblemSite.attemptAll(
                qos.levels().size(),
                i -> checkIsolation(
                        qos, qos.levels().get(i), QosSchema.LEVELS.in(site).at(i)));
        return qos;
    }

    private boolean isAuto() {
        return declared.get(QosSchema.SETTINGS).has(QosSchema.AUTO);
    }

    private <T> List<T> each(Parameter<List<Settings>> list, BiFunction<Settings, ProblemSite, T> reader) {
        List<Settings> items = declared.get(list);
        Set<Object> seen = new HashSet<>();
        return ProblemSite.attemptAll(items.size(), i -> {
            Settings item = items.get(i);
            for (Parameter<?> key : list.equals(QosSchema.THRESHOLDS)
                    ? List.of(QosSchema.LANE)
                    : List.of(QosSchema.NAME, QosSchema.NUMBER)) {
                if (item.has(key) && !seen.add(item.get(key))) {
                    throw key.in(list.in(site).at(i))
                            .reject(
                                    Rule.DUPLICATE_NAME,
                                    "two %s have the %s `%s`".formatted(list.name(), key.name(), item.get(key)),
                                    "");
                }
            }
            return reader.apply(item, list.in(site).at(i));
        });
    }

    private int lane(String name, ProblemSite place) {
        if (!laneNames.contains(name)) {
            throw place.reject(Rule.UNKNOWN_NAME, "there is no lane `" + name + "`", Spelling.hint(name, laneNames));
        }
        return laneNames.indexOf(name);
    }

    private boolean isShared(int lane) {
        return declared.get(QosSchema.LANES).get(lane).get(QosSchema.OF_LANE).get(QosSchema.SHARED);
    }

    private List<Lane> lanes() {
        Map<Integer, BorrowingThreshold> thresholds = new HashMap<>();
        each(QosSchema.THRESHOLDS, (threshold, place) -> {
            int lane = lane(threshold.get(QosSchema.LANE), QosSchema.LANE.in(place));
            BorrowingThreshold policy = threshold.get(QosSchema.POLICY);
            if (isShared(lane)) {
                throw QosSchema.LANE
                        .in(place)
                        .reject(
                                Rule.CONFLICTING_PROPERTIES,
                                "`" + laneNames.get(lane) + "` is shared: it is lent, and does not borrow",
                                "put the threshold on the lane that borrows it");
            }
            if (policy.isDynamic()
                    && thresholds.values().stream()
                            .anyMatch(other -> other.isDynamic() && other.period() != policy.period())) {
                throw QosSchema.POLICY
                        .in(place)
                        .reject(
                                Rule.CONFLICTING_PROPERTIES,
                                "dynamic thresholds must have the same period",
                                "a port records the bursts of all its lanes together");
            }
            thresholds.put(lane, policy);
            return policy;
        });
        return each(QosSchema.LANES, (lane, place) -> {
            if (lane.get(QosSchema.NUMBER) == InfiniBandStandard.MANAGEMENT_LANE) {
                throw QosSchema.NUMBER
                        .in(place)
                        .reject(
                                Rule.DISCARDED_LEVEL,
                                "lane 15 is for subnet management: a port discards the packets of a level mapped to it",
                                "data lanes are 0 to 14");
            }
            int index = laneNames.indexOf(lane.get(QosSchema.NAME));
            return new Lane(
                    laneNames.get(index),
                    lane.get(QosSchema.NUMBER),
                    isShared(index),
                    thresholds.getOrDefault(index, BorrowingThreshold.NONE));
        });
    }

    private Level level(Settings level, ProblemSite place) {
        int lane = lane(level.get(QosSchema.LANE), QosSchema.LANE.in(place));
        if (isShared(lane)) {
            throw QosSchema.LANE
                    .in(place)
                    .reject(
                            Rule.CONFLICTING_PROPERTIES,
                            "`" + laneNames.get(lane) + "` is shared, so it carries only what borrows it",
                            "put the level on an ordinary lane");
        }
        Settings properties = level.get(QosSchema.OF_LEVEL);
        return new Level(
                level.get(QosSchema.NAME),
                level.get(QosSchema.NUMBER),
                lane,
                properties.get(QosSchema.CLASS),
                properties.find(QosSchema.BANDWIDTH).orElse(0.0),
                properties.find(QosSchema.DEADLINE).map(Long::doubleValue).orElse(Double.POSITIVE_INFINITY));
    }

    private TableBlock block(Settings block, ProblemSite place) {
        if (isAuto() && !block.has(QosSchema.ON)) {
            throw place.reject(
                    Rule.CONFLICTING_PROPERTIES,
                    "these tables would replace all that `arbitration = auto` fills",
                    "remove one of the two, or write `arbitration on ... { }` for some ports");
        }
        Settings tables = block.get(QosSchema.OF_ARBITRATION);
        Function<Parameter<List<Map.Entry<String, Integer>>>, Optional<List<ArbitrationTables.Slot>>> table =
                which -> tables.find(which)
                        .map(slots -> ProblemSite.attemptAll(
                                slots.size(),
                                i -> new ArbitrationTables.Slot(
                                        lane(
                                                slots.get(i).getKey(),
                                                which.in(QosSchema.OF_ARBITRATION.in(place))
                                                        .at(i)
                                                        .at(0)),
                                        slots.get(i).getValue())));
        return new TableBlock(
                block.find(QosSchema.ON),
                block.find(QosSchema.PORT),
                table.apply(QosSchema.HIGH),
                table.apply(QosSchema.LOW),
                tables.find(QosSchema.HIGH_LIMIT));
    }

    /** Arbitration knows only lanes, so the levels of one lane queue behind each other. */
    private static Level checkIsolation(Qos qos, Level level, ProblemSite place) {
        String lane = qos.lanes().get(level.lane()).name();
        for (Level other : qos.levelsOn(level.lane())) {
            if (level.isGuaranteed() && other.bandwidth() == 0 && !other.equals(level)) {
                throw place.reject(
                        Rule.LEVELS_SHARE_LANE,
                        "`%s` has a guarantee, but shares the lane `%s` with `%s`, which may send any amount"
                                .formatted(level.name(), lane, other.name()),
                        "give it a lane of its own");
            }
            if (other.trafficClass().compareTo(level.trafficClass()) > 0) {
                place.report(
                        Rule.LEVELS_SHARE_LANE,
                        "`%s` (%s) shares the lane `%s` with `%s` (%s), so they wait behind each other"
                                .formatted(
                                        level.name(), level.trafficClass(), lane, other.name(), other.trafficClass()),
                        "give each class its own lane");
            }
        }
        return level;
    }
}
