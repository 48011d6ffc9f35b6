<?xml version="1.0" encoding="UTF-8"?>
<?eclipse version="3.4"?>
<plugin>
  <extension point="org.eclipse.core.contenttype.contentTypes">
    <content-type id="dev.heddle.model" name="Heddle model" base-type="org.eclipse.core.runtime.text"
                  file-extensions="fabric" default-charset="UTF-8"/>
  </extension>
  <extension point="org.eclipse.ui.editors">
    <editorContentTypeBinding contentTypeId="dev.heddle.model" editorId="org.eclipse.ui.genericeditor.GenericEditor"/>
  </extension>
  <extension id="dev.heddle.finding" name="Heddle finding" point="org.eclipse.core.resources.markers">
    <super type="org.eclipse.core.resources.problemmarker"/>
    <super type="org.eclipse.core.resources.textmarker"/>
    <persistent value="true"/>
  </extension>

  <extension id="dev.heddle.nature" name="Heddle" point="org.eclipse.core.resources.natures">
    <runtime><run class="dev.heddle.eclipse.HeddleNature"/></runtime>
    <builder id="dev.heddle.builder"/>
    <content-type id="dev.heddle.model"/>
  </extension>
  <extension id="dev.heddle.builder" name="Heddle Builder" point="org.eclipse.core.resources.builders">
    <builder hasNature="true"><run class="dev.heddle.eclipse.ModelBuilder"/></builder>
  </extension>
  <extension point="org.eclipse.ui.propertyPages">
    <page id="dev.heddle.project" name="Heddle" class="dev.heddle.eclipse.ProjectPropertyPage">
      <enabledWhen><adapt type="org.eclipse.core.resources.IProject"/></enabledWhen>
    </page>
  </extension>
  <extension point="org.eclipse.ui.newWizards">
    <category id="dev.heddle" name="Heddle"/>
    <wizard id="dev.heddle.newModel" name="Heddle Model" category="dev.heddle" class="dev.heddle.eclipse.NewModelWizard"/>
  </extension>
  <extension point="org.eclipse.ui.views">
    <category id="dev.heddle" name="Heddle"/>
    <view id="dev.heddle.preview" name="Fabric Preview" category="dev.heddle" class="dev.heddle.eclipse.PreviewView"/>
  </extension>
  <extension point="org.eclipse.ui.perspectiveExtensions">
    <perspectiveExtension targetID="*">
      <view id="dev.heddle.preview" relative="org.eclipse.ui.editorss" relationship="right" ratio="0.5" visible="false"/>
    </perspectiveExtension>
  </extension>
  <extension point="org.eclipse.core.runtime.adapters">
    <factory adaptableType="org.eclipse.ui.internal.genericeditor.ExtensionBasedTextEditor" class="dev.heddle.eclipse.OutlinePage$Factory">
      <adapter type="org.eclipse.ui.views.contentoutline.IContentOutlinePage"/>
    </factory>
  </extension>
  <extension point="org.eclipse.debug.ui.launchShortcuts">
    <shortcut id="dev.heddle.launch" label="Heddle Model" modes="run" class="dev.heddle.eclipse.ModelRun">
      <contextualLaunch>
        <enablement>
          <with variable="selection">
            <count value="1"/>
            <iterate>
              <adapt type="org.eclipse.core.resources.IResource">
                <test property="org.eclipse.core.resources.extension" value="fabric"/>
              </adapt>
            </iterate>
          </with>
        </enablement>
      </contextualLaunch>
    </shortcut>
  </extension>

  <extension point="org.eclipse.ui.genericeditor.presentationReconcilers">
    <presentationReconciler class="dev.heddle.eclipse.SemanticHighlighter" contentType="dev.heddle.model"/>
  </extension>
  <extension point="org.eclipse.ui.genericeditor.reconcilers">
    <reconciler class="dev.heddle.eclipse.ProblemMarkers" contentType="dev.heddle.model"/>
  </extension>
  <extension point="org.eclipse.ui.genericeditor.contentAssistProcessors">
    <contentAssistProcessor class="dev.heddle.eclipse.ContentAssist" contentType="dev.heddle.model"/>
  </extension>
  <extension point="org.eclipse.ui.genericeditor.hoverProviders">
    <hoverProvider id="dev.heddle.hover" class="dev.heddle.eclipse.HoverProvider" contentType="dev.heddle.model"/>
  </extension>
  <extension point="org.eclipse.ui.workbench.texteditor.hyperlinkDetectors">
    <hyperlinkDetector id="dev.heddle.definitions" name="Heddle definitions" class="dev.heddle.eclipse.DefinitionHyperlinkDetector"
                       targetId="org.eclipse.ui.genericeditor.GenericEditor"/>
  </extension>

  <extension point="org.eclipse.core.expressions.definitions">
    <definition id="dev.heddle.inModel">
      <with variable="activeEditorInput">
        <adapt type="org.eclipse.core.resources.IFile">
          <test property="org.eclipse.core.resources.contentTypeId" value="dev.heddle.model"/>
        </adapt>
      </with>
    </definition>
  </extension>
  <extension point="org.eclipse.ui.commands">
    <command id="dev.heddle.format" name="Format Model"/>
    <command id="dev.heddle.run" name="Run Model"/>
  </extension>
  <extension point="org.eclipse.ui.handlers">
    <handler commandId="dev.heddle.format" class="dev.heddle.eclipse.FormatHandler">
      <activeWhen><reference definitionId="dev.heddle.inModel"/></activeWhen>
    </handler>
    <handler commandId="dev.heddle.run" class="dev.heddle.eclipse.ModelRun">
      <activeWhen><reference definitionId="dev.heddle.inModel"/></activeWhen>
    </handler>
  </extension>
  <extension point="org.eclipse.ui.menus">
    <menuContribution locationURI="popup:org.eclipse.ui.popup.any?after=additions">
      <command commandId="dev.heddle.format"><visibleWhen checkEnabled="true"/></command>
      <command commandId="dev.heddle.run"><visibleWhen checkEnabled="true"/></command>
    <command commandId="org.eclipse.ui.views.showView" label="Preview Fabric">
        <parameter name="org.eclipse.ui.views.showView.viewId" value="dev.heddle.preview"/>
        <visibleWhen><reference definitionId="dev.heddle.inModel"/></visibleWhen>
      </command>
    </menuContribution>
  </extension>
  <extension point="org.eclipse.ui.bindings">
    <key commandId="dev.heddle.format" sequence="M1+M2+F" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"
         contextId="org.eclipse.ui.genericeditor.genericEditorContext"/>
  </extension>
</plugin>
