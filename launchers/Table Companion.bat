@echo off
rem Double-click this on Windows. It installs the companion into .venv, with a Python of its own if need be, and starts it.
setlocal
cd /d "%~dp0.."
if not exist pyproject.toml (
  echo Unpack the whole download first: right-click it, choose Extract All, and open this file there.
  goto failed
)

fc /b pyproject.toml .venv\installed.toml >nul 2>&1 && .venv\Scripts\python.exe -m companion --version >nul 2>&1 && goto start

echo Installing Table Companion. This happens once, needs the internet, and takes a minute or two.
set "WILL_DO=import sys, sysconfig; sys.exit(sys.version_info[1] not in range(11, 15) or sysconfig.get_platform() != 'win-amd64')"
py -3 -c "%WILL_DO%" >nul 2>&1 && py -3 -m venv --clear .venv && goto with_pip
python -c "%WILL_DO%" >nul 2>&1 && python -m venv --clear .venv && goto with_pip

rem Windows on Arm runs this uv, and the Python that it fetches, by emulation.
set "TARGET=x86_64-pc-windows-msvc"
for /f "eol=# tokens=1-3" %%a in (launchers\uv.txt) do if "%%a"=="%TARGET%" set "VERSION=%%b" & set "CHECKSUM=%%c"
set "TOOLS=%SystemRoot%\System32"
set "UV=.tools\uv-%VERSION%"
if exist "%UV%\checked" goto with_uv

echo Fetching uv, which fetches Python...
mkdir "%UV%" 2>nul
"%TOOLS%\curl.exe" --fail --location --progress-bar --connect-timeout 20 --output "%UV%\uv.zip" "https://github.com/astral-sh/uv/releases/download/%VERSION%/uv-%TARGET%.zip" || goto no_uv
"%TOOLS%\certutil.exe" -hashfile "%UV%\uv.zip" SHA256 | "%TOOLS%\find.exe" /i "%CHECKSUM%" >nul || goto wrong_uv
"%TOOLS%\tar.exe" -xf "%UV%\uv.zip" -C "%UV%" || goto no_uv
del "%UV%\uv.zip"
type nul >"%UV%\checked"

:with_uv
echo Fetching Python...
set "UV_PYTHON_INSTALL_DIR=%CD%\.tools\python"
set "UV_NO_CACHE=1"
set "UV_SYSTEM_CERTS=1"
"%UV%\uv.exe" venv --clear --managed-python --python 3.13 .venv || goto no_python
echo Fetching the libraries...
"%UV%\uv.exe" pip install --python .venv --editable . || goto no_libraries
goto installed

:with_pip
echo Fetching the libraries...
.venv\Scripts\python.exe -m pip install --disable-pip-version-check --only-binary :all: --editable . || goto no_libraries

:installed
copy /b /y pyproject.toml .venv\installed.toml >nul

:start
.venv\Scripts\python.exe -m companion serve %* && exit /b 0
echo Table Companion stopped. docs\troubleshooting.md may help.
goto failed

:no_uv
echo uv could not be fetched. The lines above say why.
goto failed

:wrong_uv
echo The download is not the uv that was expected, so it was not run. Try again, or on another network.
goto failed

:no_python
echo Python could not be fetched. The lines above say why.
goto failed

:no_libraries
echo The libraries could not be installed. The lines above say why.

:failed
pause
exit /b 1
