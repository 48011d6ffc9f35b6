package dev.heddle.dsl.ide;

import com.google.inject.Guice;
import com.google.inject.Injector;
import dev.heddle.dsl.HeddleRuntimeModule;
import dev.heddle.dsl.HeddleStandaloneSetup;
import org.eclipse.xtext.util.Modules2;

/** Sets the language up for an editor. */
public class HeddleIdeSetup extends HeddleStandaloneSetup {
    @Override
    public Injector createInjector() {
        return Guice.createInjector(Modules2.mixin(new HeddleRuntimeModule(), new HeddleIdeModule()));
    }
}
