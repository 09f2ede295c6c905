// Knights in React Three Fiber, under strict mode. The tests render it with new props, and step its frames by hand.
import { Canvas, useFrame, useLoader, useThree } from '@react-three/fiber';
import { StrictMode, Suspense, use, useEffect, useMemo, useRef } from 'react';
import { createRoot } from 'react-dom/client';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { defineController } from 'three-animator';
import { useAnimator, useAnimatorEvent } from 'three-animator/react';

const animators = {};
const heard: string[] = [];
let playFrame: (seconds: number) => void;

/** A new object in every render, as a module gives after each hot reload. */
function createController({ event = 'hit', at = 0.5, swing = 'Attack', spare = true }) {
  return defineController({
    parameters: { attack: { type: 'trigger' }, ...(spare && { spare: { type: 'float' } }) },
    layers: [
      {
        name: 'Base',
        states: {
          Idle: { clip: 'Idle' },
          Attack: { clip: swing, loop: false, events: [{ name: event, at }] },
        },
        transitions: [{ from: 'Idle', to: 'Attack', when: ['attack'], duration: 0 }],
      },
    ],
  } as any);
}

function Listener({ animator, event, label }) {
  useAnimatorEvent(animator, event, ({ time }) => heard.push(`${label} ${event} ${time.toFixed(2)}`));
  return null;
}

function Knight({
  name,
  label = name,
  event = 'hit',
  swing = 'Attack',
  isShared = false,
  options = {},
  ...tuning
}) {
  const { scene, animations } = useLoader(GLTFLoader, '/models/knight.glb');
  const body = useMemo(() => (isShared ? scene : clone(scene)), [scene, isShared]);
  const ref = useRef(null);
  const clips = animations.filter((clip) => clip.name === 'Idle' || clip.name === swing);
  const controller = createController({ event, swing, ...tuning });
  const animator = useAnimator(name === 'byRef' ? ref : body, clips, controller, { boneMap: {}, ...options });
  animators[name] = animator;
  Object.assign(window, { animations });
  useFrame((_, delta) => animator.update(delta));
  return (
    <primitive ref={ref} object={body}>
      <Listener animator={animator} event={event} label={label} />
    </primitive>
  );
}

/** Suspends all the knights until the promise resolves. */
function Wait({ until }) {
  if (until) use(until);
  return null;
}

function Ready({ onReady }) {
  const { advance, clock } = useThree();
  useEffect(() => {
    playFrame = (seconds) => advance(clock.elapsedTime + seconds);
    onReady('ready');
  });
  return null;
}

const warnings: string[] = [];
console.warn = (text) => String(text).startsWith('three-animator') && warnings.push(text);
const root = createRoot(document.getElementById('app')!);

/** Resolves once the knights are on the canvas. */
const show = (...knights) =>
  new Promise((resolve) =>
    root.render(
      <StrictMode>
        <Canvas frameloop="never">
          <StrictMode>
            <Suspense>
              {knights.map((props) => (
                <Knight key={props.name} {...props} />
              ))}
              <Wait until={knights[0]?.waitFor} />
              <Ready onReady={resolve} />
            </Suspense>
          </StrictMode>
        </Canvas>
      </StrictMode>,
    ),
  );

/** Plays one frame, and gives what was heard in it. */
function step(seconds: number) {
  playFrame(seconds);
  return heard.splice(0);
}

Object.assign(window, { show, step, animators, warnings });
