package dev.heddle.dsl;

import com.google.inject.Injector;

/** Sets the language up outside an IDE. */
public class HeddleStandaloneSetup extends HeddleStandaloneSetupGenerated {
    /** The one injector of this process, made on first use because that takes a good part of a second. */
    public static Injector injector() {
        return Holder.INJECTOR;
    }

    private static final class Holder {
        static final Injector INJECTOR = new HeddleStandaloneSetup().createInjectorAndDoEMFRegistration();
    }
}
