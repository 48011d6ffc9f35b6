package dev.heddle.dsl.evaluation;

import dev.heddle.dsl.model.Expression;
import dev.heddle.dsl.model.Param;
import dev.heddle.value.Value;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * What params stand for at one sweep point, where that is not their declared value.
 *
 * @param set expressions from the command line
 * @param swept in the order of the sweeps
 */
public record ParamBindings(Map<Param, Expression> set, Map<Param, Value> swept) {
    public ParamBindings with(Param param, Value value) {
        Map<Param, Value> more = new LinkedHashMap<>(swept);
        more.put(param, value);
        return new ParamBindings(set, more);
    }
}
