@echo off
rem Runs every check. With arguments, it runs only the tests, and passes the arguments to Vitest.
node "%~dp0lib\refresh.mjs" && node "%~dp0lib\test.mjs" %*
