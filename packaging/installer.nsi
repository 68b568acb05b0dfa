; The installer, for one user. `build` defines VERSION, BUNDLE, REMOVAL and OUTPUT.
Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
AllowSkipFiles off
Name "lstmsim"
BrandingText "lstmsim ${VERSION}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\lstmsim"

!define UNINSTALL "Software\Microsoft\Windows\CurrentVersion\Uninstall\lstmsim"
!define CLASS "Software\Classes\lstmsim.experiment"
!define PYTHONW "$INSTDIR\runtime\pythonw.exe"
!define ICON "$INSTDIR\runtime\lstmsim.ico"
InstallDirRegKey HKCU "${UNINSTALL}" InstallLocation

!include LogicLib.nsh
!include MUI2.nsh
!define MUI_ICON "${BUNDLE}/runtime/lstmsim.ico"
!define MUI_UNICON "${MUI_ICON}"
!define MUI_WELCOMEPAGE_TEXT "$(WELCOME)"
!define MUI_FINISHPAGE_RUN "${PYTHONW}"
!define MUI_FINISHPAGE_RUN_PARAMETERS "-m lstmsim_ui"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE SimpChinese

LangString WELCOME ${LANG_ENGLISH} "lstmsim shows how an LSTM remembers and why a plain RNN forgets.$\n$\nIt is installed for you alone, and needs no administrator and no network. An older version is replaced. Your files and settings stay."
LangString WELCOME ${LANG_SIMPCHINESE} "lstmsim 展示 LSTM 如何记忆，以及普通 RNN 为何遗忘。$\n$\n它只为当前用户安装，不需要管理员权限，也不需要联网。旧版本会被替换，你的文件和设置都会保留。"
LangString RUNNING ${LANG_ENGLISH} "lstmsim is open. Save your work, close lstmsim, and try again."
LangString RUNNING ${LANG_SIMPCHINESE} "lstmsim 正在运行。请保存你的工作，关闭 lstmsim，然后重试。"
LangString EXPERIMENT ${LANG_ENGLISH} "lstmsim experiment"
LangString EXPERIMENT ${LANG_SIMPCHINESE} "lstmsim 实验"

; Windows lets nobody write to a library that a running program has loaded.
!macro RequireClosed FOLDER
    ${DoWhile} ${FileExists} "${FOLDER}\runtime\python3.dll"
        ClearErrors
        FileOpen $0 "${FOLDER}\runtime\python3.dll" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(RUNNING)" /SD IDCANCEL IDCANCEL`
            Abort "$(RUNNING)"
        ${EndIf}
    ${Loop}
!macroend

!macro TellWindows
    SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=1000
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)" ; the file types have changed
!macroend

Section
    ; Only the installed version's own uninstaller knows its files.
    ReadRegStr $1 HKCU "${UNINSTALL}" InstallLocation
    ${If} $1 != ""
        !insertmacro RequireClosed $1
        ExecWait '"$1\uninstall.exe" /S _?=$1'
        Delete "$1\uninstall.exe"
        RMDir $1
    ${EndIf}

    ; The uninstaller comes first, so that half an installation can be removed too.
    SetOutPath "$INSTDIR"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    WriteRegStr HKCU "${UNINSTALL}" DisplayName "lstmsim"
    WriteRegStr HKCU "${UNINSTALL}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL}" DisplayIcon "${ICON}"
    WriteRegStr HKCU "${UNINSTALL}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${UNINSTALL}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegDWORD HKCU "${UNINSTALL}" NoModify 1
    WriteRegDWORD HKCU "${UNINSTALL}" NoRepair 1
    File /r "${BUNDLE}/*"

    WriteRegStr HKCU "Software\Classes\.lstmsim" "" "lstmsim.experiment"
    WriteRegStr HKCU "${CLASS}" "" "$(EXPERIMENT)"
    WriteRegStr HKCU "${CLASS}\DefaultIcon" "" "${ICON}"
    WriteRegStr HKCU "${CLASS}\shell\open" FriendlyAppName "lstmsim"
    WriteRegStr HKCU "${CLASS}\shell\open\command" "" '"${PYTHONW}" -m lstmsim_ui "%1"'
    ExecWait '"${PYTHONW}" "$INSTDIR\runtime\user_path.py" add'

    ; The shortcut starts in this folder, so that is where the first file dialog opens.
    SetOutPath "$DOCUMENTS"
    CreateShortcut "$SMPROGRAMS\lstmsim.lnk" "${PYTHONW}" "-m lstmsim_ui" "${ICON}"
    !insertmacro TellWindows

    ; Drawing the opening screen once compiles what it needs, so the first start is as quick as any.
    InitPluginsDir
    ExecWait '"${PYTHONW}" -m lstmsim_ui export -o "$PLUGINSDIR\opening.png"'
SectionEnd

Section Uninstall
    !insertmacro RequireClosed $INSTDIR
    ExecWait '"${PYTHONW}" "$INSTDIR\runtime\user_path.py" remove'
    !include "${REMOVAL}"
    Delete "$SMPROGRAMS\lstmsim.lnk"
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    DeleteRegKey HKCU "Software\Classes\.lstmsim"
    DeleteRegKey HKCU "${CLASS}"
    DeleteRegKey HKCU "${UNINSTALL}"
    !insertmacro TellWindows
SectionEnd
