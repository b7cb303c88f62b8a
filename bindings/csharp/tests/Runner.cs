using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace Populace.Tests
{
    /// <summary>Runs each public static method of each class whose name ends in Tests.</summary>
    static class Runner
    {
        public static string Checkout, Headers, Library;

        static int Main(string[] args)
        {
            if (args.Length != 3)
            {
                Console.Error.WriteLine("usage: tests.exe CHECKOUT INCLUDE_FOLDER SHARED_LIBRARY");
                return 2;
            }
            Checkout = args[0];
            Headers = args[1];
            Library = args[2];
            MethodInfo[] tests = typeof(Runner).Assembly.GetTypes()
                .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
                .ToArray();
            int failed = 0;
            foreach (MethodInfo test in tests)
            {
                try
                {
                    test.Invoke(null, null);
                }
                catch (TargetInvocationException failure)
                {
                    ++failed;
                    Console.Error.WriteLine($"FAILED {test.DeclaringType.Name}.{test.Name}: {failure.InnerException}");
                }
            }
            Console.WriteLine($"{tests.Length - failed} of {tests.Length} C# tests passed.");
            return failed == 0 && tests.Length > 0 ? 0 : 1;
        }
    }

    static class Expect
    {
        public static void True(bool condition, string what = "the condition to hold")
        {
            if (!condition) throw new Exception("expected " + what);
        }

        public static void Equal<T>(T expected, T actual) =>
            True(EqualityComparer<T>.Default.Equals(expected, actual), $"{expected}, but got {actual}");

        public static void Near(double expected, double actual) =>
            True(Math.Abs(expected - actual) < 0.01, $"about {expected}, but got {actual}");

        public static void Contains(string part, string text) => True(text.Contains(part), $"\"{part}\" in \"{text}\"");

        public static void Lists<T>(string expected, IEnumerable<T> items) => Equal(expected, string.Join(" ", items));

        public static T Throws<T>(Action action) where T : Exception
        {
            try
            {
                action();
            }
            catch (T exception)
            {
                return exception;
            }
            throw new Exception("expected " + typeof(T).Name);
        }

        public static PopulaceException Fails(Status status, Action action)
        {
            PopulaceException exception = Throws<PopulaceException>(action);
            Equal(status, exception.Status);
            return exception;
        }
    }

    static class Worlds
    {
        public const string Well = @"
            activities.fetch_water = { at = 'well', lasts = '10min', animation = 'draw' }
            places.well.position = [70, 0]
            roles.maid = {}
            people.ann = {}
            ";

        public static WorldOptions Options(string text) =>
            new WorldOptions { Files = new[] { SourceFile.FromText("test.toml", text) } };

        public static World From(string text) => new World(Options(text));

        public static WorldOptions Village() =>
            new WorldOptions { Files = SourceFile.FromFolder(Runner.Checkout + "/worlds/village") };

        public static RequestInfo Await(this World world, RequestKind kind)
        {
            for (int i = 0; i < 1000; ++i)
            {
                foreach (RequestInfo request in world.GetRequests())
                {
                    if (request.Kind == kind) return request;
                }
                world.Step(0.1);
            }
            throw new Exception($"expected a request of the kind {kind}");
        }

        public static string ActivityOf(this World world, Person person) =>
            world.GetName(Table.Activities, world.GetPerson(person).Activity);
    }
}
