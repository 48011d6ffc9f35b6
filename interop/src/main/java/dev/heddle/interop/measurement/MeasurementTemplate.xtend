package dev.heddle.interop.measurement

import static extension dev.heddle.interop.common.Templates.*

/** The model of a measurement. */
package class MeasurementTemplate {
    def static String model(MeasurementModel model, String source, String speedNote) {
        val measurement = model.measurement
        val machines = measurement.machines
        '''
            // Imported from «source.oneLine»: «measurement.program» on «machines.hosts» hosts.
            // The switches and cables are assumed. The hosts' properties are fitted on «model.fittedSizes».

            // Each row holds a size, its measured figure and a tolerance, which is «MeasurementModel.USUAL_TOLERANCE»% unless the fit needs more.
            param table = [
            «FOR sample : measurement.samples SEPARATOR ','»
                «'  '»[«Amounts.size(sample.size)», «model.figure(sample)», «model.tolerance(sample)»%]
            «ENDFOR»
            ]
            param row = 0
            param size = table[row][0]
            param measured = table[row][1]
            param tolerance = table[row][2]

            fabric Cluster {
              «IF !speedNote.empty»
                  // «speedNote»
              «ENDIF»
              standard = «model.standard»
              topology = leaf_spine(hosts = «machines.hosts», ports = «ClosedForm.SWITCH_PORTS», rails = «machines.rails»)
              routing = adaptive
              hosts {
                «FOR setting : model.fit.costs.settings»
                    «setting»
                «ENDFOR»
              }
            }

            experiment Measurement on Cluster {
              engine = flow
              job Test { ranks_per_host = «machines.ranksPerHost»  work = «measurement.step» }
              sweep row = 0..«measurement.samples.size - 1»
              sweep size = table[row][0]
              sweep measured = table[row][1]
              expect «model.metric» >= measured * (1 - tolerance)
              expect «model.metric» <= measured * (1 + tolerance)
            }
        '''.text
    }
}
