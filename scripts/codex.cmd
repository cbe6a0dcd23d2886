@echo off
rem Runs codex from this checkout, after building it if the source has changed.
node "%~dp0lib\refresh.mjs" && node "%~dp0..\dist\codex.js" %*
