#!/usr/bin/env bash
# Uses the packages for C# outside the checkout, by the steps in docs/dotnet.md.
# Usage: check_dotnet.sh FOLDER_OF_PACKAGES BERM_PINNED MONO_PREFIX
set -euo pipefail
# shellcheck source=tests/packages/manual.bash
source "$(dirname "${BASH_SOURCE[0]}")/manual.bash"
export PACKAGES=$1 NUGET_PACKAGES=$scratch/nuget
mono=$3
cd "$scratch"
echo '<configuration><packageSources><clear /></packageSources></configuration>' >nuget.config

block dotnet.md sh 1 >steps.sh
bash -e steps.sh >steps.log || { cat steps.log && false; }
block dotnet.md csharp 1 >Railway/Program.cs
dotnet run --project Railway | tee said.txt
grep -q "formation is at 117.5 m" said.txt
grep -qE "[1-9][0-9]* pieces of track" said.txt

mkdir worlds
"$2" write worlds
cp -r "$root/tests/dotnet" Tests
dotnet add Tests package Berm --source "$PACKAGES" >/dev/null
dotnet run --project Tests -- worlds "$root/tests/released/format-1"
"$2" check worlds

# Unity runs on Mono, or compiles ahead of time. So this runs the same program on the files of its
# package, under a Mono that may compile nothing while it runs.
mkdir Ahead
cd Ahead
tar --extract --file "$PACKAGES"/org.berm.terrain-*.tgz
cp ../Railway/Program.cs .
cat >Ahead.csproj <<'END'
<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <OutputType>Exe</OutputType>
    <TargetFramework>netstandard2.1</TargetFramework>
    <LangVersion>9</LangVersion>
  </PropertyGroup>
  <ItemGroup><Reference Include="package/Runtime/Berm.dll" /></ItemGroup>
</Project>
END
dotnet build --verbosity quiet --output out >build.log || { cat build.log && false; }
cd out
cp ../package/Runtime/Plugins/x86_64/libberm_c.so .
cp -L "$mono/lib/mono/4.5"/{mscorlib,Facades/netstandard,Mono.Security,System}.dll .
cp -L "$mono/lib/mono/4.5"/System.{Configuration,Core,Numerics,Security,Xml}.dll .
export MONO_PATH=$PWD
printf '%s\n' ./*.dll | xargs -P "$(getconf _NPROCESSORS_ONLN)" -n 1 "$mono/bin/mono" --aot=full >aot.log
"$mono/bin/mono" --full-aot Ahead.dll | diff - ../../said.txt
echo "The packages for C#: work"
