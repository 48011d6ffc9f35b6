package dev.heddle.interop.booksim

import dev.heddle.catalog.Parameter
import dev.heddle.configuration.ExperimentSchema
import dev.heddle.configuration.FabricSchema
import dev.heddle.configuration.StudySchema
import dev.heddle.value.Value
import java.nio.file.Path
import java.util.List

import static dev.heddle.topology.WiredTopology.*

import static extension dev.heddle.interop.common.Templates.*

/** The model of a BookSim configuration, printed from the fabric and the experiment that were made of it. */
package class BookSimModelTemplate {
    /** The keys that were left out come in groups, one for each line of the comment. */
    def static String model(Path file, List<List<String>> leftOut, List<Value.Field> params, Value fabric, Value experiment) {
        '''
            // Imported from BookSim's «file.fileName.oneLine». Loads are in flits per host per cycle.
            «FOR keys : leftOut.indexed»
                // «IF keys.key == 0»Left out, as they change nothing here:«ELSE» «ENDIF» «keys.value.join(' ')»
            «ENDFOR»
            «FOR param : params»
                param «param»
            «ENDFOR»

            fabric «fabric.get(FabricSchema.NAME)» {
              «FOR node : fabric.elements(NODES)»
                  «node.get(KIND)» «node.get(NAME)»[«node.get(SIZE)»]
              «ENDFOR»
              «FOR cable : fabric.elements(CABLES)»
                  link «cable.get(LEFT)» -- «cable.get(RIGHT)»«cable.fields(OF_CABLE).inline»
              «ENDFOR»
              «fabric.fields(FabricSchema.SETTINGS).settings»
            }

            experiment «experiment.get(StudySchema.NAME)» on «fabric.get(FabricSchema.NAME)» {
              «FOR traffic : experiment.elements(ExperimentSchema.TRAFFICS)»
                  traffic «traffic.get(ExperimentSchema.NAME)» {
                    «traffic.fields(ExperimentSchema.OF_TRAFFIC).settings»
                  }
              «ENDFOR»
              «experiment.fields(StudySchema.SETTINGS).settings»
            }
        '''.text
    }

    def private static CharSequence settings(List<Value.Field> fields) '''
        «FOR field : fields»
            «val value = field.value»
            «IF value instanceof Value.Block»
                «IF !value.fields.empty»
                    «field.key» {
                      «value.fields.settings»
                    }
                «ENDIF»
            «ELSE»
                «field»
            «ENDIF»
        «ENDFOR»
    '''

    def private static get(Value owner, Parameter<?> parameter) {
        owner.find(parameter.name).orElseThrow
    }

    def private static fields(Value owner, Parameter<?> block) {
        (owner.find(block.name).orElse(Value.Block.of) as Value.Block).fields
    }

    def private static elements(Value owner, Parameter<?> list) {
        (owner.find(list.name).orElse(Value.Sequence.of) as Value.Sequence).elements
    }
}
