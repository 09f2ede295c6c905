import { mountCast } from './cast/mountCast.js';
import { App } from './shell/app/App.js';
import { createHandle } from './shell/app/createHandle.js';
import { messageOf } from '../common/validation/messages.js';
import { Notices } from './shell/Notices.js';
import { LoadingBar } from './shell/LoadingBar.js';

const notices = new Notices();
const progress = new LoadingBar();
try {
  const shell = new App(notices, progress);
  mountCast(shell);
  window.demo = createHandle(() => shell);
} catch (error) {
  progress.hide();
  notices.error(messageOf(error));
  window.demo = createHandle(() => {
    throw error;
  });
}
