using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;

namespace Populace.Tests
{
    // These look at the compiled binding and ask the C tools, so they do not share a mistake with the generator.
    static class AbiTests
    {
        const BindingFlags Fields = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;
        static readonly Type[] Types = typeof(World).Assembly.GetTypes();

        public static void LayoutsAreThoseOfTheCCompiler()
        {
            var facts = new List<string>();
            foreach (Type type in Types.Where(type => CName(type) != null))
            {
                string name = CName(type);
                facts.Add($"sizeof({name}) == {SizeOf(type)}");
                foreach (FieldInfo field in type.GetFields(Fields))
                {
                    facts.Add($"offsetof({name}, {Snake(field.Name)}) == {Marshal.OffsetOf(type, field.Name)}");
                    facts.Add($"sizeof((({name}*)0)->{Snake(field.Name)}) == {SizeOf(field.FieldType)}");
                }
            }
            Expect.True(facts.Contains("offsetof(populace_record, flags) == 31"));
            AssertInC(facts);
        }

        public static void ConstantsAreThoseOfTheCCompiler()
        {
            List<string> facts = Types.Where(type => type.IsEnum || type == typeof(Native))
                .SelectMany(type => type.GetFields(BindingFlags.Public | BindingFlags.Static))
                .Select(field => $"POPULACE_{Snake(field.Name).ToUpperInvariant()} == {field.GetRawConstantValue()}")
                .ToList();
            Expect.True(facts.Contains("POPULACE_OWNS_DEATHS == 8"));
            AssertInC(facts);
            Expect.Equal((uint)Native.Version, Native.populace_version());
        }

        public static void EveryExportIsBound()
        {
            string[] exported = Run("nm", $"-D --defined-only -j \"{Runner.Library}\"", "")
                .Split(new[] { '\n' }, StringSplitOptions.RemoveEmptyEntries);
            string[] bound = Imports().Select(method => method.Name).ToArray();
            Expect.Lists("", exported.Except(bound));
            Expect.Lists("", bound.Except(exported));
        }

        public static void NothingButTheHandleNeedsMarshalling()
        {
            IEnumerable<MethodInfo> hooks = Types.Where(type => type.IsSubclassOf(typeof(Delegate)))
                .Select(type => type.GetMethod("Invoke"));
            IEnumerable<Type> crossing = Imports().Concat(hooks)
                .SelectMany(method => method.GetParameters().Concat(new[] { method.ReturnParameter }))
                .Select(parameter => parameter.ParameterType)
                .Concat(Types.Where(type => CName(type) != null));
            Expect.Lists("", crossing.Where(type => !Blittable(type) && (type.GetElementType() ?? type) != Handle));
        }

        public static void CallbacksAreStaticAndMarkedForAot()
        {
            const BindingFlags all = BindingFlags.Static | BindingFlags.NonPublic | BindingFlags.Public;
            Delegate[] hooks = Types.SelectMany(type => type.GetFields(all))
                .Where(field => field.FieldType.IsDefined(typeof(UnmanagedFunctionPointerAttribute)))
                .Select(field => (Delegate)field.GetValue(null))
                .ToArray();
            Expect.True(hooks.Length > 0);
            foreach (Delegate hook in hooks)
            {
                Expect.True(hook.Method.IsStatic);
                Expect.Equal(hook.GetType(), Argument(hook.Method, "MonoPInvokeCallbackAttribute"));
            }
        }

        public static unsafe void ArraysAreReadByStride()
        {
            int* wider = stackalloc int[6];
            for (int i = 0; i < 6; ++i) wider[i] = i;
            var array = new RawArray { Items = (IntPtr)wider, Count = (UIntPtr)2, Stride = (UIntPtr)12 };
            var view = new View<int>(array, at => *(int*)at);
            Expect.Lists("0 3", view);
            Expect.Throws<ArgumentOutOfRangeException>(() => GC.KeepAlive(view[2]));
        }

        public static void TheManualQuotesTheExample()
        {
            Func<string, string> read = path =>
                Regex.Replace(File.ReadAllText(Path.Combine(Runner.Checkout, path)), "(?m)^ +", "");
            MatchCollection snippets = Regex.Matches(read("docs/csharp.md"), "(?s)```csharp\n(.*?)```");
            Expect.True(snippets.Count > 0);
            foreach (Match snippet in snippets)
            {
                Expect.Contains(snippet.Groups[1].Value, read("examples/csharp/Village.cs"));
            }
        }

        static Type Handle => typeof(WorldHandle);

        static IEnumerable<MethodInfo> Imports() =>
            typeof(Native).GetMethods().Where(method => method.Attributes.HasFlag(MethodAttributes.PinvokeImpl));

        static object Argument(MemberInfo member, string attribute) =>
            member.CustomAttributes.SingleOrDefault(data => data.AttributeType.Name == attribute)
                ?.ConstructorArguments[0].Value;

        static string CName(Type type) => (string)Argument(type, "CNameAttribute");

        static string Snake(string name) => Regex.Replace(name, "(?<=.)[A-Z]", "_$0").ToLowerInvariant();

        static int SizeOf(Type type) =>
            type.IsPointer ? IntPtr.Size : Marshal.SizeOf(type.IsEnum ? Enum.GetUnderlyingType(type) : type);

        static bool Blittable(Type type)
        {
            if (type.IsPointer) return Blittable(type.GetElementType());
            if (type.IsPrimitive) return type != typeof(bool) && type != typeof(char);
            return type.IsValueType && type.GetFields(Fields).All(field => Blittable(field.FieldType));
        }

        static void AssertInC(IEnumerable<string> facts)
        {
            string source = "#include <populace/populace.h>\n" +
                string.Concat(facts.Select(fact => $"_Static_assert({fact}, \"C# has {fact}\");\n"));
            Run("cc", $"-std=c11 -fsyntax-only -I \"{Runner.Headers}\" -x c -", source);
        }

        static string Run(string program, string arguments, string input)
        {
            var start = new ProcessStartInfo(program, arguments)
            {
                UseShellExecute = false,
                RedirectStandardInput = true,
                RedirectStandardOutput = true,
            };
            using (Process process = Process.Start(start))
            {
                process.StandardInput.Write(input);
                process.StandardInput.Close();
                string output = process.StandardOutput.ReadToEnd();
                process.WaitForExit();
                Expect.True(process.ExitCode == 0, $"{program} to succeed");
                return output;
            }
        }
    }
}
