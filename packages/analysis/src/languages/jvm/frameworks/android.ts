// Android, Jetpack and Google's services. The manifest, a layout or other code has to name what they load.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { within } from '../loaders/names.ts';

export const android: FrameworkRule = {
  name: 'Android',
  enabledBy: { packages: ['android.**', 'androidx.**'], files: ['AndroidManifest.xml'] },
  covers: [
    within('android dalvik com.android com.google.{android,gms} org.jetbrains.androidx'),
    'androidx.!(room*|compose*)',
    // The databases fill beans.
    'com.google.firebase{,.!(database*|firestore*),:!(*database*|*firestore*)}',
    ...words(
      'AndroidManifest.xml **/res/{layout,menu,navigation,xml}*/*.xml google-services*.json sdkmanager avdmanager emulator',
    ),
  ],
  callbacks: [{ names: ['describeContents', 'writeToParcel'], holder: { supertypes: ['Parcelable'] } }],
  inertDecorators: words(`
    Requires{Api,Permission,Extension} TargetApi ChecksSdkIntAtLeast *Res ColorInt Px Dimension IntRange FloatRange
    {Int,String,Long}Def {Main,Ui,Worker,Any,Binder}Thread CallSuper CheckResult RestrictTo Parcelize UnstableApi`),
  plainDecorators: words('{Small,Medium,Large}Test SdkSuppress Config'),
  inertBases: ['Parcelable'],
  plainBases: words(`
    *Activity *Fragment *Service BroadcastReceiver *View *ViewGroup *Layout *Dialog *Drawable *Span *ViewModel
    Adapter ListAdapter BaseAdapter ArrayAdapter ViewHolder ItemDecoration ItemCallback *Listener TextWatcher`),
};
