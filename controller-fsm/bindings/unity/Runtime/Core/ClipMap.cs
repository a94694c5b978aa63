using System;
using System.Collections.Generic;
using System.Linq;

namespace ControllerFsm
{
    /// <summary>One line of a clip map.</summary>
    [Serializable]
    public struct StateClip
    {
        /// <summary>A state, one of the game's own moves, or a group of them such as "Airborne".</summary>
        public string state;
        /// <summary>The Animator's state that shows it.</summary>
        public string clip;
    }

    static class ClipMap
    {
        /// <summary>What a line may call the state with this path, from the closest match to the widest.</summary>
        static IEnumerable<string> Names(string path)
        {
            yield return path;
            yield return LastPart(path);
            for (int end = path.LastIndexOf('/'); end > 0; end = path.LastIndexOf('/', end - 1))
            {
                yield return path.Substring(0, end);
                yield return LastPart(path.Substring(0, end));
            }
        }

        static string LastPart(string path) { return path.Substring(path.LastIndexOf('/') + 1); }

        /// <summary>The clip of the closest line, or else the state's own name.</summary>
        public static string ClipOf(string path, StateClip[] lines)
        {
            return Names(path).SelectMany(name => lines.Where(line => line.state == name))
                .Select(line => line.clip).FirstOrDefault() ?? LastPart(path);
        }

        /// <summary>The lines' states that are none of the controller's.</summary>
        public static IEnumerable<string> UnknownStates(PlatformerController controller, StateClip[] lines)
        {
            return lines.Select(line => line.state).Except(Paths(controller).SelectMany(Names));
        }

        static List<string> Paths(PlatformerController controller)
        {
            var paths = Enum.GetValues(typeof(State)).Cast<State>().Where(state => state != State.Own)
                .Select(controller.StatePath).ToList();
            try
            {
                for (State own = State.Own; ; own++) paths.Add(controller.StatePath(own));
            }
            catch (ArgumentException)
            {
                // Own moves are numbered without gaps, so the first unknown number ends them.
                return paths;
            }
        }
    }
}
