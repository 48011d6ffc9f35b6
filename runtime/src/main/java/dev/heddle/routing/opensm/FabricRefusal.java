package dev.heddle.routing.opensm;

/**
 * Why an engine refuses a fabric.
 *
 * @param optionsAdvice how to mend that in an opensm.conf
 * @param modelAdvice how to mend it in a model
 */
public record FabricRefusal(String reason, String optionsAdvice, String modelAdvice) {
    FabricRefusal(String reason, String advice) {
        this(reason, advice, advice);
    }

    public String describe(OpenSmEngine engine) {
        return "`" + engine + "` refuses this fabric: " + reason;
    }
}
