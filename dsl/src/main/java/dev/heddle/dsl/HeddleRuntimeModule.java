package dev.heddle.dsl;

import com.google.inject.Binder;
import dev.heddle.dsl.formatting.HeddleFormatter;
import dev.heddle.dsl.generator.HeddleGenerator;
import dev.heddle.dsl.syntax.DepthLimitedParser;
import dev.heddle.dsl.syntax.HeddleSyntaxErrorProvider;
import dev.heddle.dsl.syntax.HeddleValueConverters;
import dev.heddle.dsl.validation.HeddleResourceValidator;
import org.eclipse.xtext.conversion.IValueConverterService;
import org.eclipse.xtext.formatting2.IFormatter2;
import org.eclipse.xtext.generator.IGenerator2;
import org.eclipse.xtext.parser.IEncodingProvider;
import org.eclipse.xtext.parser.IParser;
import org.eclipse.xtext.parser.antlr.ISyntaxErrorMessageProvider;
import org.eclipse.xtext.service.DispatchingProvider;
import org.eclipse.xtext.validation.IResourceValidator;

/** Where Heddle departs from Xtext's defaults. */
public class HeddleRuntimeModule extends AbstractHeddleRuntimeModule {
    @Override
    public Class<? extends IParser> bindIParser() {
        return DepthLimitedParser.class;
    }

    @Override
    public Class<? extends IValueConverterService> bindIValueConverterService() {
        return HeddleValueConverters.class;
    }

    public Class<? extends ISyntaxErrorMessageProvider> bindISyntaxErrorMessageProvider() {
        return HeddleSyntaxErrorProvider.class;
    }

    public Class<? extends IResourceValidator> bindIResourceValidator() {
        return HeddleResourceValidator.class;
    }

    @Override
    public void configureRuntimeEncodingProvider(Binder binder) {
        binder.bind(IEncodingProvider.class)
                .annotatedWith(DispatchingProvider.Runtime.class)
                .toInstance(uri -> "UTF-8");
    }

    public Class<? extends IGenerator2> bindIGenerator2() {
        return HeddleGenerator.class;
    }

    public Class<? extends IFormatter2> bindIFormatter2() {
        return HeddleFormatter.class;
    }
}
