; Lists Rungs under "Open with", and leaves each extension's default program as it is.

!macro forEachExtension action
  !insertmacro ${action} ".txt"
  !insertmacro ${action} ".md"
  !insertmacro ${action} ".markdown"
  !insertmacro ${action} ".docx"
  !insertmacro ${action} ".dotx"
  !insertmacro ${action} ".odt"
  !insertmacro ${action} ".pdf"
  !insertmacro ${action} ".epub"
  !insertmacro ${action} ".html"
  !insertmacro ${action} ".htm"
  !insertmacro ${action} ".xhtml"
!macroend

!macro offerRungs extension
  WriteRegNone SHELL_CONTEXT "Software\Classes\${extension}\OpenWithProgids" "Rungs.Document"
!macroend

!macro withdrawRungs extension
  DeleteRegValue SHELL_CONTEXT "Software\Classes\${extension}\OpenWithProgids" "Rungs.Document"
!macroend

!macro customInstall
  WriteRegStr SHELL_CONTEXT "Software\Classes\Rungs.Document" "" "Document"
  ; Despite its name, this tells Windows never to pick Rungs as a default by itself.
  WriteRegNone SHELL_CONTEXT "Software\Classes\Rungs.Document" "AllowSilentDefaultTakeOver"
  WriteRegStr SHELL_CONTEXT "Software\Classes\Rungs.Document\DefaultIcon" "" "$INSTDIR\${APP_EXECUTABLE_FILENAME},0"
  WriteRegStr SHELL_CONTEXT "Software\Classes\Rungs.Document\shell\open\command" "" '"$INSTDIR\${APP_EXECUTABLE_FILENAME}" "%1"'
  !insertmacro forEachExtension offerRungs
  ; SHCNE_ASSOCCHANGED
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

!macro customUnInstall
  !insertmacro forEachExtension withdrawRungs
  DeleteRegKey SHELL_CONTEXT "Software\Classes\Rungs.Document"
!macroend
