@echo off
rem Runs the CLI inside the installed app. Put this folder on PATH; a copy will not work.
setlocal
set ELECTRON_RUN_AS_NODE=1
"%~dp0..\..\Brain Catalogue.exe" "%~dp0..\app.asar\out\main\cli.js" %*
exit /b %errorlevel%
