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
    <handler commandId="dev.heddle.run" class="dev.heddle.eclipse.RunHandler">
      <activeWhen><reference definitionId="dev.heddle.inModel"/></activeWhen>
    </handler>
  </extension>
  <extension point="org.eclipse.ui.menus">
    <menuContribution locationURI="popup:org.eclipse.ui.popup.any?after=additions">
      <command commandId="dev.heddle.format"><visibleWhen checkEnabled="true"/></command>
      <command commandId="dev.heddle.run"><visibleWhen checkEnabled="true"/></command>
    </menuContribution>
  </extension>
  <extension point="org.eclipse.ui.bindings">
    <key commandId="dev.heddle.format" sequence="M1+M2+F" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"
         contextId="org.eclipse.ui.genericeditor.genericEditorContext"/>
  </extension>
</plugin>
