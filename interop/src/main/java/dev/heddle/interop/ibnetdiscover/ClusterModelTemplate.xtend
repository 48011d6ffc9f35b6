package dev.heddle.interop.ibnetdiscover

import dev.heddle.value.Value
import java.nio.file.Path
import java.util.List
import java.util.Optional

import static extension dev.heddle.interop.common.Templates.*

/** The model of a discovered subnet. */
package class ClusterModelTemplate {
    /** Each group of statements, which are nodes or links with their settings, stands after an empty line. */
    def static String model(Path file, int aggregationNodes, Value standard, Optional<String> tables,
            List<List<Pair<String, List<Value.Field>>>> groups) {
        '''
            // Imported from «file.fileName.oneLine». A dump holds no MTU, buffers, cable lengths or QoS, so those are the defaults.
            «IF aggregationNodes > 0»
                // Aggregation nodes are parts of switches, not hosts: «aggregationNodes» are left out.
            «ENDIF»

            fabric Cluster {
              standard = «standard»
              «IF tables.present»
                  routing = tables(«new Value.Text(tables.get)»)
              «ENDIF»
            «FOR group : groups»

                «FOR statement : group»
                    «IF statement.value.exists[value instanceof Value.Sequence]»
                        «'  '»«statement.key» {
                        «FOR setting : statement.value»
                            «'    '»«setting»
                        «ENDFOR»
                        «'  '»}
                    «ELSE»
                        «'  '»«statement.key»«statement.value.inline»
                    «ENDIF»
                «ENDFOR»
            «ENDFOR»
            }
        '''.text
    }
}
