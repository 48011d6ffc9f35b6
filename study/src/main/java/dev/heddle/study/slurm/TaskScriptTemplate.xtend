package dev.heddle.study.slurm

import dev.heddle.run.RuntimeMain
import dev.heddle.study.folder.ResultFolder
import org.eclipse.xtext.util.Strings

/** The script of a job array. It is the same for every study, so it holds no text of the user's. */
package class TaskScriptTemplate {
    /** The paths are relative to the result folder. The options for Java are the launcher's. */
    def static String script(String taskList, String jar, String options) {
        Strings.toUnixLineSeparator('''
            #!/bin/sh
            # One task of a job array, in the result folder. Line $1 + SLURM_ARRAY_TASK_ID of the task list names its runs.
            set -euf
            runs=$(sed -n "$(($1 + SLURM_ARRAY_TASK_ID))p" «taskList»)
            export LC_ALL=C.UTF-8
            # shellcheck disable=SC2086 # The options and the runs are lists of words.
            exec "${JAVA_HOME:+$JAVA_HOME/bin/}java" -Xlog:disable «options» \
              -XX:ActiveProcessorCount="${SLURM_CPUS_PER_TASK:-1}" ${HEDDLE_JAVA_OPTS:-} \
              -cp "«jar»${2:+:$2}" «RuntimeMain.name» --out «ResultFolder.RESULTS» $runs
        ''')
    }
}
