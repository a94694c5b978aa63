using System;
using System.Linq;
using System.Reflection;
using UnityEngine;

static class Expect
{
    public static void That(bool holds, string what)
    {
        if (!holds) throw new Exception("expected " + what);
    }

    public static void Equal<T>(T found, T wanted) { That(Equals(found, wanted), wanted + ", but found " + found); }

    public static void Near(float found, float wanted, float within = 0.03f)
    {
        That(Math.Abs(found - wanted) <= within, wanted + ", but found " + found);
    }

    public static void Throws<T>(Action action, string words) where T : Exception
    {
        string message = "";
        try { action(); } catch (T error) { message = error.Message; }
        That(message.Contains(words), words + " in " + message);
    }

    /// <summary>Takes the oldest line from the console.</summary>
    public static void Logged(string words)
    {
        That(Debug.Logged.Count > 0 && Debug.Logged[0].Contains(words), words + " in " + string.Join("; ", Debug.Logged));
        Debug.Logged.RemoveAt(0);
    }

    /// <summary>Runs each public method of the classes that are named. A line left in the console fails it.</summary>
    static int Main(string[] classes)
    {
        int failed = 0;
        foreach (MethodInfo test in classes.SelectMany(name => Type.GetType(name, true).GetMethods(BindingFlags.Public | BindingFlags.Static)))
        {
            Debug.Logged.Clear();
            try
            {
                test.Invoke(null, null);
                Equal(string.Join("; ", Debug.Logged), "");
                Console.WriteLine("ok " + test.Name);
            }
            catch (Exception error)
            {
                failed++;
                Console.Error.WriteLine(test.Name + ": " + error.GetBaseException());
            }
        }
        return failed;
    }
}
