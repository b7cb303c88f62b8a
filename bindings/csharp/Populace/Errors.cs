using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace Populace
{
    /// <summary>What the library has to say about a world's files or a save.</summary>
    public sealed class Diagnostic
    {
        internal Diagnostic(Message message)
        {
            Severity = message.Severity;
            File = message.File.ToString();
            Line = (int)message.Line;
            Column = (int)message.Column;
            Text = message.Text.ToString();
        }

        public Severity Severity { get; }
        /// <summary>Empty if it concerns no file.</summary>
        public string File { get; }
        /// <summary>From 1; 0 if it concerns no line.</summary>
        public int Line { get; }
        public int Column { get; }
        public string Text { get; }

        public override string ToString()
        {
            if (string.IsNullOrEmpty(File)) return Text;
            return Line == 0 ? $"{File}: {Text}" : $"{File}:{Line}:{Column}: {Text}";
        }
    }

    /// <summary>A call failed in a way that a correct game with sound files does not meet.</summary>
    public sealed class PopulaceException : Exception
    {
        internal PopulaceException(Status status, string call, IReadOnlyList<Diagnostic> diagnostics)
            : base(Describe(status, call, diagnostics))
        {
            Status = status;
            Diagnostics = diagnostics;
        }

        public Status Status { get; }
        public IReadOnlyList<Diagnostic> Diagnostics { get; }

        static unsafe string Describe(Status status, string call, IReadOnlyList<Diagnostic> diagnostics)
        {
            string text = call + ": " + new Text(Native.populace_status_text(status)).ToString();
            return diagnostics.Count == 0 ? text : text + "\n" + string.Join("\n", diagnostics);
        }
    }

    public static class StatusExtensions
    {
        /// <summary>Throws unless it is Ok.</summary>
        public static void Check(this Status status, [CallerMemberName] string call = null)
        {
            if (status != Status.Ok) throw new PopulaceException(status, call, Array.Empty<Diagnostic>());
        }

        /// <summary>True if it is Ok and false if it is the expected failure. Throws for any other.</summary>
        public static bool Unless(this Status status, Status expected, [CallerMemberName] string call = null)
        {
            if (status == expected) return false;
            status.Check(call);
            return true;
        }
    }
}
