@echo off
rem The command line of the packaged app, on Windows.
setlocal
set ELECTRON_RUN_AS_NODE=1
"%~dp0..\..\Rungs.exe" "%~dp0..\app.asar\bin\rungs.js" %*
exit /b %errorlevel%
